import type { LiveConfig } from "@/lib/config/types";
import type { Shop } from "./types";

/** A shop whose settings may change. */
export interface ShopSource extends Omit<Shop, "settings"> {
  config: LiveConfig;
}

/** The shop under its present settings. */
export function shopOf({ db, config, now, meaning }: ShopSource): Shop {
  return { db, now, meaning, settings: config.current().config.shop };
}
