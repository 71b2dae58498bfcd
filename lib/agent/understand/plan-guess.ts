import { fieldsOf } from "@/db/search/terms";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { SERVICE_TALK, SMALL_TALK } from "@/lib/shop/language/talk";
import { wordsOf } from "@/lib/shop/language/words";
import { likelyProducts } from "@/lib/shop/search/match-words";
import { productPhrase } from "../tools/describe-products";
import { searchProductsTool, showProducts } from "../tools/search-products";
import * as cues from "./cues";
import type { Lookup, Reading } from "./plan";
import { withConversation } from "./plan-search";

/** A word that more descriptions than this share singles nothing out. */
const MOST_SHARING = 3;
const NEAREST = "没有名称对得上的商品，这些的介绍里提到了您说的内容。";

/** For a need told by its purpose rather than a name: the few products whose descriptions use its rarest words. */
export async function searchDescriptions(reading: Reading): Promise<Lookup | undefined> {
  const { context, text, need } = reading;
  const { shop, state } = context;
  if (state.topic === "service" || SERVICE_TALK.test(text) || !cues.WISH.test(text)) return undefined;
  const words = [...new Set(wordsOf(need.query.text))].filter(
    (word) => word.length > 1 && !SMALL_TALK.test(word),
  );
  const described = (await likelyProducts(shop, need.query.text)).filter(({ description }) => description);
  const scores = new Map<string, { sku: string; score: number }>();
  for (const word of words) {
    const holders = new Map(
      described
        .filter((product) => Object.values(fieldsOf(product)).join().includes(word))
        .map(({ sku, styleCode }) => [styleCode ?? sku, sku]),
    );
    if (holders.size > MOST_SHARING) continue;
    for (const [style, sku] of holders)
      scores.set(style, { sku, score: (scores.get(style)?.score ?? 0) + word.length / holders.size });
  }
  const ranked = [...scores.values()].sort((a, b) => b.score - a.score);
  const { device, maxPriceCents = Number.POSITIVE_INFINITY } = withConversation(reading, need.query);
  const best = ranked
    .filter(({ score }) => score >= 1 && score * 1.5 > (ranked[0]?.score ?? 0))
    .map(({ sku }) => sku);
  const products = (await cardsFor(shop, best, device))
    .filter(({ fit, priceCents }) => fit?.verdict !== "no" && priceCents <= maxPriceCents)
    .slice(0, MOST_SHARING);
  const [first] = products;
  if (!first) return undefined;
  const run = async () => ({
    ...showProducts({ products, hasMore: false }, { note: `${NEAREST}请判断是否真的合适。` }),
    parts: [{ type: "data-products" as const, data: { products, nearest: NEAREST } }],
    sentence: `您要的可能是${productPhrase(first)}。介绍里写着：${described.find(({ sku }) => sku === first.sku)?.description?.slice(0, 120)}`,
  });
  return { tool: searchProductsTool, input: { query: words.join(" ") }, run };
}
