// Buttons under a reply. Each carries its action, so pressing one never depends on how its words would be read.

import type { Button, ConversationState } from "@/db/schema/chat/conversation-state";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import { listCategories } from "@/db/shop/products";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { payableOf } from "@/lib/shop/promotions/pricing";
import { budgetPhrase } from "@/lib/shop/search/conditions";
import { findMatches } from "@/lib/shop/search/find-matches";
import { mainKinds } from "@/lib/shop/search/vocabulary";
import type { Shop } from "@/lib/shop/shop";
import { calling } from "./tools/tool";

const MOST_KINDS = 6;

type SearchButton = Button & { action: { search: ProductQuery } };

/** What the shop has most of: its categories or, where it has none, the kinds that its titles name. */
export async function kindButtons(shop: Shop, within?: ProductQuery): Promise<SearchButton[]> {
  const categories = await listCategories(shop.db);
  return (categories[1] ? categories : await mainKinds(shop)).slice(0, MOST_KINDS).map(({ name }) => ({
    label: name,
    action: {
      search: { ...within, ...(categories[1] ? { text: "", category: name } : { text: name, kind: name }) },
    },
  }));
}

/** The same search below the price of all of these products, if anything is to be had there. */
export async function cheaperButton(
  shop: Shop,
  label: string,
  query: ProductQuery,
  skus: string[],
): Promise<Button[]> {
  const least = Math.min(...(await cardsFor(shop, skus)).map(payableOf));
  const search = {
    ...query,
    after: undefined,
    sort: undefined,
    minPriceCents: undefined,
    maxPriceCents: least - 100,
  };
  return least > 100 && Number.isFinite(least) && (await findMatches(shop, search, 1))[0]
    ? [{ label, action: { search } }]
    : [];
}

/** What may follow the row of cards that a search has left. */
export async function rowButtons(
  shop: Shop,
  { search, shown = [], focus }: ConversationState,
): Promise<Button[]> {
  if (!search) return [];
  const unlimited = { ...search, after: undefined, minPriceCents: undefined, maxPriceCents: undefined };
  return [
    ...(shown[1] && !focus ? [calling("对比前两款", "compare_products", { skus: shown.slice(0, 2) })] : []),
    ...(search.sort === "cheapest" ? [] : await cheaperButton(shop, "有便宜点的吗", search, shown)),
    ...(budgetPhrase(search) ? [{ label: "不限预算", action: { search: unlimited } }] : []),
  ];
}
