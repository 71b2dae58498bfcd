import demoShop from "@/db/demo/shop.json";
import type { ConfigInput } from "@/lib/config/schema";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import type { HomeOptions } from "@/lib/owner/services";
import { openTestRuntime } from "./runtime";

const zhang = { phoneLast4: "2468", customerId: "demo-1001" };
const li = { phoneLast4: "1357", customerId: "demo-1002" };
const wang = { phoneLast4: "8642", customerId: "demo-1003" };

/** One demo order for each situation. */
export const DEMO_ORDERS = {
  unpaid: { orderNo: "860241730457", ...zhang },
  paid: { orderNo: "860241730128", ...zhang },
  shipped: { ...zhang, ...demoShop.sampleOrder },
  /** Signed for three days ago. */
  delivered: { orderNo: "860241730236", ...zhang },
  pastReturnWindow: { orderNo: "860241730674", ...li },
  completed: { orderNo: "860241730349", ...zhang },
  cancelled: { orderNo: "860241730783", ...li },
  refunding: { orderNo: "860241730562", ...li },
  refunded: { orderNo: "860241730891", ...wang },
  /** A guest's parcel, past its expected day. */
  delayed: { orderNo: "860241731127", phoneLast4: "9753", customerId: null },
  maskedPhone: { orderNo: "860241731348", phoneLast4: "5180", customerId: null },
  noPhone: { orderNo: "860241731455", phoneLast4: null, customerId: null },
};

/** `openTestRuntime` with the demo shop loaded. */
export async function openDemoRuntime(config: ConfigInput = {}, options: Partial<HomeOptions> = {}) {
  const opened = openTestRuntime(config, options);
  await loadDemoIfNew(opened.runtime);
  return Object.assign(opened, { orders: DEMO_ORDERS });
}
