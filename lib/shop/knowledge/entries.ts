// Which entries hold, today, for the shop or for one product.
import { LRUCache } from "lru-cache";
import type { Knowledge, Product } from "@/db/schema/shop/records";
import { categoryScope, knowledgeIn, skuScope, WHOLE_SHOP } from "@/db/shop/knowledge";
import type { Shop } from "../shop";

/** 甲/乙 is in 甲, in 乙 and in 甲/乙. */
export function categoryScopes(category: string | null): string[] {
  const levels = category?.split(/[/>]/).filter((level) => level.trim()) ?? [];
  return [...new Set([category ?? [], levels].flat().map(categoryScope))];
}

/** The same objects until the shop's data changes, so that what is derived from one can be kept beside it. */
async function currentIn({ db, now }: Shop, scopes: string[]): Promise<Knowledge[]> {
  const read = await db.learned(
    "knowledge",
    async () =>
      new LRUCache<string, Promise<Knowledge[]>>({ max: 500, memoMethod: (scope) => knowledgeIn(db, scope) }),
  );
  const time = now();
  return (await Promise.all(scopes.map((scope) => read.memo(scope))))
    .flat()
    .filter(({ startsAt, endsAt }) => (startsAt ?? time) <= time && time <= (endsAt ?? time));
}

export const shopKnowledge = (shop: Shop): Promise<Knowledge[]> => currentIn(shop, [WHOLE_SHOP]);

/** The product's own entries, then its category's. */
export const productKnowledge = (shop: Shop, { sku, category }: Product): Promise<Knowledge[]> =>
  currentIn(shop, [skuScope(sku), ...categoryScopes(category)]);

/** The titles that may stand in a cached prompt or button: those with no dates. */
export async function lastingTitles(shop: Shop): Promise<string[]> {
  return (await shopKnowledge(shop)).flatMap(({ title, startsAt, endsAt }) =>
    startsAt || endsAt ? [] : title,
  );
}
