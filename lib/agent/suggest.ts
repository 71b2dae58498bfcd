// What a model is handed before it speaks: the hits, as material that it is free to pass over.

import { findProducts } from "@/db/shop/products";
import { checkFit } from "@/lib/shop/fit/check-fit";
import { isTopic } from "@/lib/shop/knowledge/topics";
import { pricingOf } from "@/lib/shop/promotions/pricing";
import { promotionsNamed, speaksOfOffers } from "@/lib/shop/promotions/read-offers";
import type { Ledger } from "./ledger";
import { isAllRead, type Reading } from "./read/read-message";
import type { Hits } from "./retrieve";
import { VERDICT_WORDS } from "./tools/describe-products";
import { showProduct } from "./tools/get-product";
import { showKnowledge } from "./tools/search-policies";
import { searchProductsTool } from "./tools/search-products";
import { showPromotions } from "./tools/show-quote";
import { showDescribed, showResult } from "./tools/show-search";
import type { TurnContext } from "./tools/tool";

const SURE_GIST = 0.6;
const RECORD_CHARS = 900;
const MOST_EXCERPTS = 3;

export async function suggest(
  context: TurnContext,
  ledger: Ledger,
  reading: Reading,
  hits: Hits,
): Promise<void> {
  const { shop, state } = context;
  const { picked, device, missing } = reading;
  if (hits.products[0]) context.turn.reply.status(searchProductsTool.status);
  // A product that the device rules out is handed over only together with that verdict.
  const ruledOut = device?.status === "found" ? hits.products.flatMap(({ unfit }) => unfit ?? []) : [];
  const atHand = [...new Set([...picked, ...ruledOut])];
  const skus = atHand[0] || missing ? atHand : [state.focus ?? state.pageSku ?? []].flat();
  const { subject, score } = hits.sense.gist;
  // Goods that a story or a question about a rule mentions may not be wanted.
  const isStory =
    !isAllRead(reading) &&
    score >= SURE_GIST &&
    (subject === "need" || subject === "chat" || isTopic(subject));
  for (const { wish, query, result } of hits.products) {
    // Cards leave now only for hits that meet every wish, and not while the shopper points at another product.
    const asksOfOne =
      skus[0] &&
      !wish.step &&
      (picked[0] || !(wish.query.kind || wish.query.brands || wish.query.maxPriceCents));
    const early = !result.miss && !isStory && !wish.faint && !asksOfOne && device?.status !== "ambiguous";
    ledger.suggest("search_products", query, await showResult(context, query, result), early);
  }
  for (const product of (await findProducts(shop.db, skus)).filter(({ listed }) => listed)) {
    const finding = await showProduct(context, product, { chars: RECORD_CHARS / skus.length });
    const why = product.sku === state.pageSku ? "onShoppersPage" : picked[0] ? "referredTo" : "lastDiscussed";
    const named = reading.terms.some((term) => term.product?.sku === product.sku) && !device;
    ledger.suggest(
      "get_product",
      { sku: product.sku },
      { ...finding, facts: { [why]: finding.facts } },
      named,
    );
    if (device?.status !== "found" || (!atHand[0] && hits.products.some(({ wish }) => wish.query.kind)))
      continue;
    const fit = await checkFit(shop, product.sku, device.name);
    const unknown = fit.verdict === "unknown";
    ledger.suggest(
      "check_fit",
      { sku: fit.sku, device: fit.device },
      {
        facts: { ...fit, verdict: VERDICT_WORDS[fit.verdict] },
        parts: [{ type: "data-fit", id: `fit-${fit.sku}-${fit.device}`, data: fit }],
        sentence: "",
        gaps: unknown ? [{ kind: "unknown_fit", sku: fit.sku, device: fit.device }] : [],
      },
      true,
    );
  }
  if (hits.described[0]) {
    const finding = await showDescribed(context, reading.text, hits.described);
    ledger.suggest("search_products", { text: reading.text }, finding, false);
  }
  const excerpts = [...hits.whole, ...[...hits.knowledge.values()].flat()];
  const once = [...new Map(excerpts.map((each) => [`${each.product?.sku} ${each.text}`, each])).values()];
  if (once[0]) {
    const finding = showKnowledge(once.slice(0, MOST_EXCERPTS));
    ledger.suggest("search_policies", { query: reading.text }, finding, false);
  }
  const { running } = await pricingOf(shop);
  const { named, stranger } = promotionsNamed(reading.text, running);
  const ofOffers = subject === "discount" || speaksOfOffers(reading.text) || stranger || named[0];
  if (running[0] && ofOffers) ledger.suggest("quote", {}, await showPromotions(context, hits.atHand), false);

  const notes = {
    notOnSale:
      missing && { product: "顾客指的商品", page: "顾客所在页面的商品", position: undefined }[missing],
    deviceCandidates: device?.status === "ambiguous" ? device.candidates : undefined,
    deviceNotInFitTable: device?.status === "unlisted" ? device.said : undefined,
  };
  const gaps =
    device?.status === "unlisted" ? [{ kind: "unserved_device" as const, device: device.said }] : [];
  ledger.suggestions.push({ facts: notes, sentence: "", gaps });
}
