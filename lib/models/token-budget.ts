import { addTokenUsage, biggestSpender, forgetTokenUsageBefore, readTokenUsage } from "@/db/chat/token-usage";
import type { Database } from "@/db/connection/database";
import type { Config } from "@/lib/config/schema";
import { formatDate } from "@/lib/config/time-zone";

/** Enough for all the shoppers behind a carrier's one address, and still not the whole day's. */
const ADDRESS_SHARE = 0.5;

/** `limits.tokensPerDay`, counted by the day in the shop's zone. */
export interface TokenBudget {
  exhausted(config: Config, address: string | null): Promise<"shop" | "address" | undefined>;
  anyExhausted(config: Config): Promise<"shop" | "address" | undefined>;
  /** Never waits and never throws: a locked or full disk must not cost a shopper a finished answer. */
  spend(config: Config, address: string | null, tokens: number): void;
  spentToday(config: Config): Promise<number>;
}

export function createTokenBudget(
  db: Database,
  now: () => number,
  onError = (_error: unknown): void => {},
): TokenBudget {
  let tidiedOn = "";
  const today = ({ shop }: Config): string => formatDate(now(), shop.timeZone);
  return {
    async exhausted(config, address) {
      const spent = await readTokenUsage(db, today(config), address);
      if (spent.shop >= config.limits.tokensPerDay) return "shop";
      return spent.address >= config.limits.tokensPerDay * ADDRESS_SHARE ? "address" : undefined;
    },
    async anyExhausted(config) {
      return this.exhausted(config, await biggestSpender(db, today(config)));
    },
    spend(config, address, tokens) {
      const day = today(config);
      if (day !== tidiedOn) forgetTokenUsageBefore(db, day).catch(onError);
      tidiedOn = day;
      addTokenUsage(db, day, address, tokens).catch(onError);
    },
    spentToday: async (config) => (await readTokenUsage(db, today(config), null)).shop,
  };
}
