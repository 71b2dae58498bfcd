// A search's result as a finding.

import type { ProductQuery } from "@/db/schema/shop/product-query";
import { listFit } from "@/db/shop/fit";
import { findProducts } from "@/db/shop/products";
import type { ProductCard } from "@/lib/protocol/parts";
import type { Gap } from "@/lib/protocol/trace";
import { conditionsOf, thingOf } from "@/lib/shop/search/conditions";
import { isModel } from "@/lib/shop/search/has-word";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { SearchResult } from "@/lib/shop/shop";
import { kindButtons } from "../buttons";
import { fitPhrase, productFacts, productPhrase, recordFacts } from "./describe-products";
import type { Finding, ShopContext } from "./tool";

export const ROW_SIZE = 4;
/** How much of each record a model gets with a hit, and with the first when one product is being asked about. */
const RECORD_CHARS = { hit: 120, singled: 700 };

const labelsOf = (query: ProductQuery): string[] =>
  conditionsOf({ ...query, order: undefined })
    .map(({ label }) => label)
    .reverse();

function describeMatches(query: ProductQuery, { products, hasMore }: SearchResult, question = ""): string {
  const [first] = products;
  if (!first) return "符合条件的商品都在上面了。";
  if (query.after) return `这是另外 ${products.length} 款，详情见卡片。`;
  // Records word a safeguard in many ways, so only the hazard is searched for; but nobody asked for the hazard.
  const labels = labelsOf(query).map(
    (label) => [..."防抗不"].map((guard) => guard + label).find((asked) => question.includes(asked)) ?? label,
  );
  const scope = `${labels[0] ? `符合「${labels.join("，")}」的` : ""}${thingOf(query)}`;
  const about = `${productPhrase(first)}${first.fit ? `，${fitPhrase(first.fit)}` : ""}。`;
  const { order, sort } = query;
  if (order)
    return `${scope}里，${order.label}最${order.direction === "lowest" ? "小" : "大"}的（${first.reason}）是${about}`;
  if (sort === "cheapest" || sort === "dearest")
    return `${scope}里，最${sort === "cheapest" ? "便宜" : "贵"}的是${about}`;
  if (products.length === 1) return `为您找到${about}`;
  return `${hasMore ? "先为您列出" : "为您找到"} ${products.length} 款${scope}。第一款是${about}`;
}

async function hitFacts({ shop, question }: ShopContext, query: ProductQuery, cards: ProductCard[]) {
  const records = await findProducts(
    shop.db,
    cards.map(({ sku }) => sku),
  );
  const singled = cards.length === 1 || query.words?.some(isModel);
  return cards.map((card, at) => ({
    ...productFacts({
      ...card,
      reason: query.order || query.bounds || query.words ? card.reason : undefined,
    }),
    record: recordFacts(shop, records[at], {
      question,
      chars: RECORD_CHARS[singled && at === 0 ? "singled" : "hit"],
    }).record,
  }));
}

/** The conditions as they were searched for, so that a model can see a wrong one and search again. */
function searchedFacts(query: ProductQuery): Finding["facts"] {
  const { kind, text, device, order, sort } = query;
  const by = order ? `${order.label}从${order.direction === "lowest" ? "小到大" : "大到小"}` : undefined;
  return {
    searched: [
      kind ?? query.called ?? (labelsOf(query)[0] ? "" : text),
      ...labelsOf(query),
      device && `用于 ${device}`,
    ].filter(Boolean),
    order:
      by ?? { cheapest: "价格从低到高", dearest: "价格从高到低", relevance: undefined }[sort ?? "relevance"],
  };
}

export async function showResult(
  context: ShopContext,
  query: ProductQuery,
  result: SearchResult,
): Promise<Finding> {
  const { shop } = context;
  const { products, hasMore, miss } = result;
  const cards = miss?.nearest ?? products;
  const skus = cards.map(({ sku }) => sku);
  const hits = await hitFacts(context, query, cards);
  const happened = { type: "searched", query, skus } as const;
  if (miss) {
    const { condition, explanation, nearest, unmet } = miss;
    const lacksThing = condition === "words" || condition === "category";
    const wanted = (lacksThing ? query.text : thingOf(query)).replace(/(?<![a-z\d]) | (?![a-z\d])/g, "");
    const failed = lacksThing ? undefined : `${condition === "device" ? "适配 " : ""}${unmet.join("，")}`;
    const gaps: Gap[] = wanted ? [{ kind: "no_result", query: wanted, unmet: failed }] : [];
    if (condition === "device" && query.device) gaps.push({ kind: "unserved_device", device: query.device });
    return {
      facts: {
        ...searchedFacts(query),
        products: [],
        ...(nearest[0] && { nearestLack: unmet, nearest: hits }),
      },
      parts: nearest[0] ? [{ type: "data-products", data: { products: nearest, nearest: explanation } }] : [],
      sentence: explanation + (nearest[0] ? `最接近的是${productPhrase(nearest[0])}。` : ""),
      buttons: nearest[0] ? undefined : (await kindButtons(shop)).slice(0, ROW_SIZE),
      skus,
      happened: condition === "words" ? { type: "not-found" } : happened,
      gaps,
    };
  }
  // Products made for particular devices are worth most once the device is known.
  const particular =
    !query.device &&
    !query.after &&
    (await listFit(shop.db, { skus })).some(({ verdict }) => verdict === "no");
  return {
    facts: {
      ...searchedFacts(query),
      products: hits,
      hasMore: hasMore || undefined,
      note: particular ? "这类商品分机型" : undefined,
    },
    parts: [{ type: "data-products", data: { products, hasMore } }],
    sentence:
      describeMatches(query, result, context.question) +
      (particular ? "告诉我您的机型，我可以只列出适配的。" : ""),
    skus,
    happened,
  };
}

/** Runs a search that is already understood. */
export async function showSearch(context: ShopContext, query: ProductQuery): Promise<Finding> {
  return showResult(
    context,
    query,
    await searchProducts(context.shop, { ...query, limit: query.limit ?? ROW_SIZE }),
  );
}

/** Products found by meaning are a guess, and are shown as one. */
export async function showDescribed(
  context: ShopContext,
  text: string,
  cards: ProductCard[],
): Promise<Finding> {
  const skus = cards.map(({ sku }) => sku);
  return {
    facts: { mayHelp: await hitFacts(context, { text }, cards) },
    parts: [{ type: "data-products", data: { products: cards, nearest: "猜您可能需要" } }],
    sentence: `按您说的情况，这几款也许用得上。第一款是${productPhrase(cards[0] as ProductCard)}。不合适的话，告诉我想找哪类商品。`,
    skus,
    happened: { type: "shown", skus },
  };
}
