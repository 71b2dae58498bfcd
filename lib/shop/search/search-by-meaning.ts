// Products for a need that is described and not named. Meaning finds the candidates, and shared words sharpen the order.

import { LRUCache } from "lru-cache";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import { findProductsByIds, type Listed } from "@/db/shop/product-lookups";
import { idsWithGlosses } from "@/db/shop/search/gloss";
import { findKinds } from "@/db/shop/search/kinds";
import { normalize } from "@/db/shop/search/normalize";
import { selectIds } from "@/db/shop/search/selection";
import { phrasesOf } from "@/db/shop/search/terms";
import type { ProductCard } from "@/lib/protocol/parts";
import { toCards } from "../catalog/cards";
import { fitReader } from "../fit/check-fit";
import { madeForReader } from "../fit/devices";
import type { Gist } from "../meaning/gist";
import { type Remedies, remediesFor, tally } from "../meaning/remedies";
import type { Likeness, Sense } from "../meaning/sense";
import { pricingOf } from "../promotions/pricing";
import type { Shop } from "../shop";
import { matchWords } from "./match-words";
import { textOf } from "./product-text";
import { foldVariants } from "./spread";

const CANDIDATES = 250;
const VARIANTS = 3;
/** In units of the encoder's likeness. */
const WORTH = {
  told: { pair: 0.05, character: 0.03 },
  goods: { pair: 0.2, character: 0.06 },
  qualities: { pair: 0.085, character: 0.025 },
  named: 0.6,
  fit: 0.25,
  description: 0.6,
};
const MOST_CUES = 150;
const MOST_GOODS = 20;
/** The share of the best score that a further product needs. */
const NEAR_BEST = 0.3;
/** A guess is spread over more than one kind of thing. */
const MOST_OF_A_KIND = 2;
/** A need's least score; its least share of the best, where that is a wish for goods, or talk or a fault; and danger's most of it. */
const NEED = { least: 0.2, ofGoods: 0.6, ofOther: 0.8, danger: 0.9 };
/**
 * Some product is always nearest. The better a trouble is known, the more of its remedies that product must have, since
 * a shop that has little of them has nothing for it.
 */
const ENOUGH = {
  withEncoder: { own: 0.22, remedies: 0.6, words: 0.31, margin: 0.14 },
  byWords: { own: 0, remedies: 0, words: 0.52, margin: 0.15 },
};
/** Below this likeness to the message itself, a product is taken for the cure of a trouble that only sounds the same. */
const UNLIKE = -0.1;
const LONGEST_TEXT = 100;

/** The characters and pairs of some texts, each with what it is worth in a product's own text. */
function cuesOf(
  texts: Iterable<[string, number]>,
  worth: { pair: number; character: number },
): [string, number][] {
  const cues: [string, number][] = [];
  for (const [text, share] of texts) {
    const grams = new Set<string>();
    for (const phrase of phrasesOf(text))
      for (let at = 0; at < phrase.length; at++) grams.add(phrase.charAt(at)).add(phrase.slice(at, at + 2));
    for (const gram of grams) cues.push([gram, share * (gram[1] ? worth.pair : worth.character)]);
  }
  return cues;
}

type Need = Remedies & { cues: [string, number][] };

const needs = new LRUCache<string, Need>({
  max: 20,
  memoMethod(text) {
    const remedies = remediesFor(text);
    const cues = tally([
      ...cuesOf([[normalize(text.slice(0, LONGEST_TEXT)), 1]], WORTH.told),
      ...cuesOf(remedies.goods, WORTH.goods),
      ...cuesOf(remedies.qualities, WORTH.qualities),
    ]);
    return { ...remedies, cues: [...cues].slice(0, MOST_CUES) };
  },
});

/** The part of a search that takes only the text. It is kept a while, so it can be done while the encoder works. */
export const readNeed = (text: string): Need => needs.memo(text);

/** For each product, how much it has of the text and its remedies. What few of them have counts the most. */
function sharedWords({ goods, cues }: Need, products: Listed[]): number[] {
  const names = products.map((product) => textOf(product).name);
  const texts = products.map(({ description }, at) => `${names[at]}\n${description ?? ""}`);
  const helping = [...goods].slice(0, MOST_GOODS);
  const scores = names.map(
    (name) =>
      WORTH.named *
      Math.sqrt(helping.reduce((sum, [kind, share]) => sum + (name.includes(kind) ? share : 0), 0)),
  );
  for (const [gram, worth] of cues) {
    const holders: number[] = [];
    for (let at = 0; at < texts.length; at++) if (texts[at]?.includes(gram)) holders.push(at);
    const rarity = Math.log(products.length / holders.length);
    for (const at of holders)
      (scores[at] as number) += (names[at]?.includes(gram) ? 1 : WORTH.description) * rarity * worth;
  }
  return scores;
}

/** Nothing is offered to someone who may be telling of an accident. */
function describesNeed({ subject, score, scoreOf }: Gist): boolean {
  const need = scoreOf("need");
  const share = subject === "goods" ? NEED.ofGoods : /^(?:chat|fault)$/.test(subject) ? NEED.ofOther : 1;
  const leads = need >= score * share;
  return leads && need >= NEED.least && scoreOf("danger") < need * NEED.danger;
}

/** The candidates' ids with their likenesses. Without an encoder they are those that share characters, all alike. */
async function candidatesFor(
  shop: Shop,
  text: string,
  remedies: Remedies,
  near: Sense["near"],
): Promise<Map<number, Likeness>> {
  const likenesses = new Map<number, Likeness>();
  if (!near) {
    const ids =
      (await matchWords(shop, [text, ...[...remedies.goods.keys()].slice(0, 3)].join(" ")))
        ?.inOrder(null)
        .slice(0, CANDIDATES) ?? [];
    const some = await selectIds(shop.db, null, { now: shop.now(), limit: CANDIDATES });
    return new Map([...ids, ...some].map((id) => [id, { likeness: 0, own: 0 }]));
  }
  const nearest = await near.products(CANDIDATES, remedies.shares);
  const idsOf = await idsWithGlosses(
    shop.db,
    nearest.map(({ key }) => key),
    VARIANTS,
  );
  for (const { key, ...likeness } of nearest)
    for (const id of idsOf.get(key) ?? []) likenesses.set(id, likeness);
  return likenesses;
}

/** Empty for a text that describes no need. The query's budget and device hold. */
export async function searchByMeaning(
  shop: Shop,
  { gist, near }: Sense,
  query: ProductQuery,
): Promise<ProductCard[]> {
  const { text, minPriceCents, maxPriceCents, device, limit } = query;
  if (!describesNeed(gist) || !/\p{Script=Han}/u.test(text)) return [];
  const need = readNeed(text);
  const likenesses = await candidatesFor(shop, text, need, near);
  const payable = (await pricingOf(shop)).payableUpTo(maxPriceCents);
  const selection = { now: shop.now(), minPriceCents, maxPriceCents, payable, inStock: true, limit: -1 };
  const offered = await findProductsByIds(
    shop.db,
    await selectIds(shop.db, [...likenesses.keys()], selection),
  );
  const fitOf = device && (await fitReader(shop, offered, device));
  const madeFor = device && (await madeForReader(shop, device));
  const products = foldVariants(offered).filter(
    (product) => !(fitOf && madeFor && (fitOf(product).verdict === "no" || madeFor(product) === "others")),
  );
  const fits = (product: Listed): boolean =>
    !!fitOf && !product.universal && fitOf(product).verdict !== "unknown";
  const shared = sharedWords(need, products);
  const enough = near ? ENOUGH.withEncoder : ENOUGH.byWords;
  const ranked = products
    .map((product, at) => {
      const { likeness = 0, own = 0 } = likenesses.get(product.id) ?? {};
      const words = shared[at] ?? 0;
      return {
        product,
        score: likeness + words + (fits(product) ? WORTH.fit : 0),
        support:
          own < UNLIKE ? -1 : own * enough.own + (likeness - own) * enough.remedies + words * enough.words,
      };
    })
    .sort((a, b) => b.score - a.score);
  if ((ranked[0]?.support ?? 0) + enough.margin < need.nearness) return [];
  const kinds: (string | null)[] = [];
  const chosen = ranked.slice(0, 40).filter(({ product, score }) => {
    if (score < (ranked[0]?.score ?? 0) * NEAR_BEST) return false;
    const kind = product.category ?? findKinds(shop.db.segmenter, product).kind ?? null;
    return kinds.push(kind) && (!kind || kinds.filter((other) => other === kind).length <= MOST_OF_A_KIND);
  });
  return toCards(
    shop,
    chosen.slice(0, limit).map(({ product }) => product),
    device,
  );
}
