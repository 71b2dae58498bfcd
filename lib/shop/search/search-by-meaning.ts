// Products for a need that is described and not named. Meaning finds the candidates, and shared words sharpen the order.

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
import { type Remedy, remediesFor } from "../meaning/remedies";
import type { Likeness, Sense } from "../meaning/sense";
import { standardizer } from "../meaning/vectors";
import { pricingOf } from "../promotions/pricing";
import type { Shop } from "../shop";
import { matchWords } from "./match-words";
import { textOf } from "./product-text";
import { foldVariants } from "./spread";

const CANDIDATES = 250;
const VARIANTS = 3;
const WORTH = { fit: 1, words: 0.2, remedy: 2, description: 0.6, character: 0.6, remedyCharacter: 0.3 };
/** A guess is spread over more than one kind of thing. */
const MOST_OF_A_KIND = 2;
/** A need's least score; its least share of the best, where that is a wish for goods, or talk or a fault; and danger's most of it. */
const NEED = { least: 0.2, ofGoods: 0.6, ofOther: 0.8, danger: 0.9 };
/** Some product is always nearest. It is offered only if it is this alike, counting shared words. Remedies are
 * borrowed, perhaps from another trouble, so they count for less here than in the order. */
const ENOUGH = { likeness: 0.24, byWordsAlone: 0.19, perWord: 0.04, perRemedy: 0.02 };
const LONGEST_TEXT = 100;

/** For each product, how much of the text its own has. What few of them have counts the most. */
function sharedWords(text: string, products: Listed[], ofCharacter: number): number[] {
  const phrases = phrasesOf(normalize(text.slice(0, LONGEST_TEXT)));
  const grams = new Set(
    phrases.flatMap((phrase) => [...phrase].flatMap((one, at) => [one, phrase.slice(at, at + 2)])),
  );
  const scores = products.map(() => 0);
  for (const gram of grams) {
    const held = products.map((product): number =>
      textOf(product).name.includes(gram) ? 1 : product.description?.includes(gram) ? WORTH.description : 0,
    );
    const rarity =
      Math.log(products.length / (held.filter(Boolean).length || 1)) * (gram[1] ? 1 : ofCharacter);
    held.forEach((share, at) => {
      (scores[at] as number) += share * rarity;
    });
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
  remedies: Remedy[],
  near: Sense["near"],
): Promise<Map<number, Likeness>> {
  const likenesses = new Map<number, Likeness>();
  if (!near) {
    const ids =
      (await matchWords(shop, `${text} ${remedies[0]?.words ?? ""}`))?.inOrder(null).slice(0, CANDIDATES) ??
      [];
    const some = await selectIds(shop.db, null, { now: shop.now(), limit: CANDIDATES });
    return new Map([...ids, ...some].map((id) => [id, { likeness: 0, own: 0 }]));
  }
  const nearest = await near.products(CANDIDATES, remedies);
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
  const remedies = remediesFor(text);
  const likenesses = await candidatesFor(shop, text, remedies, near);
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
  const standing = standardizer([...new Set([...likenesses.values()].map(({ likeness }) => likeness))]);
  const shared = sharedWords(text, products, WORTH.character);
  const cured = remedies.map(({ words, share }) =>
    sharedWords(words, products, WORTH.remedyCharacter).map((score) => score * share * WORTH.remedy),
  );
  const ranked = products
    .map((product, at) => {
      const { likeness = 0, own = 0 } = likenesses.get(product.id) ?? {};
      const [words, cures] = [shared[at] ?? 0, cured.reduce((sum, scores) => sum + (scores[at] ?? 0), 0)];
      return {
        product,
        score: standing(likeness) + (fits(product) ? WORTH.fit : 0) + (words + cures) * WORTH.words,
        support: own + words * ENOUGH.perWord + cures * ENOUGH.perRemedy,
      };
    })
    .sort((a, b) => b.score - a.score);
  if ((ranked[0]?.support ?? 0) < (near ? ENOUGH.likeness : ENOUGH.byWordsAlone)) return [];
  const kinds: (string | null)[] = [];
  const chosen = ranked.slice(0, 40).filter(({ product }) => {
    const kind = product.category ?? findKinds(shop.db.segmenter, product).kind ?? null;
    return kinds.push(kind) && (!kind || kinds.filter((other) => other === kind).length <= MOST_OF_A_KIND);
  });
  return toCards(
    shop,
    chosen.slice(0, limit).map(({ product }) => product),
    device,
  );
}
