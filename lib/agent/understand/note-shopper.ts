import type { Page } from "@/lib/protocol/messages";
import { findProduct } from "@/lib/shop/catalog/find-product";
import type { Product, Shop } from "@/lib/shop/types";
import { budgetEntry, deviceEntry, editMemory } from "../memory/remember";
import { budgetPhrase } from "../tools/describe-products";
import { priceRange } from "../tools/search-products";
import type { TurnContext } from "../tools/tool";
import * as cues from "./cues";
import type { Reading } from "./plan";
import { asksAboutFit } from "./plan-fit";

export async function productOnPage(shop: Shop, { sku, url }: Page): Promise<Product | null> {
  return (sku ? await findProduct(shop, sku) : null) ?? (url ? findProduct(shop, url) : null);
}

/** Arriving on a product's page makes that product the subject; an order's page, that order. */
export async function notePage({ shop, state, turn }: TurnContext): Promise<void> {
  const { page = {} } = turn.message;
  const product = await productOnPage(shop, page);
  if (product && product.sku !== state.pageSku) state.focus = product.sku;
  state.pageSku = product?.sku;
  state.orderNo ??= page.orderNo;
}

/** Keeps the device that a message states, in the conversation and, where it is the shopper's own, in memory. */
export async function noteDevice(reading: Reading): Promise<void> {
  const { context, text, need, awaiting } = reading;
  const { state } = context;
  const own = !cues.FOR_SOMEONE_ELSE.test(text);
  // A device in a product's title, or one more that they ask about, says nothing of what the shopper has.
  const claimed = cues.OWNS_DEVICE.test(text) || awaiting?.answer === "device";
  const inPassing = need.skus.length > 0 && !cues.FIT_VERB.test(text);
  if (
    need.device?.status === "found" &&
    (claimed || !(inPassing || (state.device && asksAboutFit(reading))))
  ) {
    state.device = need.device.name;
    if (own && claimed) await editMemory(context, { add: deviceEntry(state.device) });
  } else if (need.device?.status === "unlisted") state.device = need.device.said;
}

export async function noteBudget({ context, text, need }: Reading): Promise<void> {
  const { state } = context;
  const budget = budgetPhrase(need.query);
  if (budget) {
    state.budget = priceRange(need.query);
    if (text.includes("预算") && !cues.FOR_SOMEONE_ELSE.test(text))
      await editMemory(context, { add: budgetEntry(budget) });
  } else if (cues.NO_BUDGET.test(text)) state.budget = undefined;
}
