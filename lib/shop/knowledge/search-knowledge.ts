import type { Knowledge, Product } from "@/db/schema/shop/records";
import type { Subject } from "../meaning/gist";
import { type Sense, senseOf } from "../meaning/sense";
import { inShopWords } from "../search/shop-words";
import { vocabularyOf } from "../search/vocabulary";
import type { Shop } from "../shop";
import { productKnowledge, shopKnowledge } from "./entries";
import { isOfOtherGoods, isOfOtherPlaceOrCode } from "./is-for-another";
import type { Passage } from "./passages";
import { questionKey, readPassages } from "./read-text";
import { readQuestion, searchRecord } from "./search-record";
import { hasProductTopic } from "./topics";
import { topicsAsked, type Weight, weigher } from "./weigh-passages";

/** Whether it may be given as the answer, with no model to judge it. */
export const isAnswer = ({ match }: Pick<Excerpt, "match">): boolean =>
  match !== "guess" && match !== "related";

/** Whether its heading is on the very question. */
export const isSure = ({ match }: Pick<Excerpt, "match">): boolean => match === "same" || match === "sure";

/** In the order in which they are believed. `record` is the product's own description and attributes. */
const SCOPES = ["product", "record", "category", "shop"] as const;

export interface Excerpt extends Passage {
  title: string;
  scope: (typeof SCOPES)[number];
  /** The product that it was found for, unless it holds for the whole shop. */
  product?: Product;
  /** `exact`: the owner wrote it for this very question. */
  match: "exact" | Weight["match"];
}

type Source = Pick<Knowledge, "title" | "content"> & Pick<Excerpt, "scope">;

/** An answer written for the very question is given whole, up to this. */
const LONGEST_WHOLE = 2000;
/** Shares of the best score: for a second passage to be given, and for a narrower scope to go first. */
const NEAR_BEST = { second: 0.7, narrower: 0.6 };
/** Chances that the record answers: to be given, to go before a rule that is on the question, and to be sure. */
const RECORDED = { least: 0.35, beforeRule: 0.5, sure: 0.7 };
const SURELY_FEE = 0.55;
const MOST_TRIED = 80;

/** A question on installing is about its fee if it speaks of money, or if the gist is sure of that, as for 包安装吗. */
function withFeeSettled(sense: Sense, question: string): Sense {
  const { subject, score, scoreOf } = sense.gist;
  const isFee = /[钱费价元块]/.test(question) || scoreOf("installation_fee") >= SURELY_FEE;
  const meant = isFee ? "installation_fee" : "installation";
  if (!subject.startsWith("installation") || subject === meant) return sense;
  const swapped = (one: Subject): number => scoreOf(one === meant ? subject : one === subject ? meant : one);
  return { ...sense, gist: { subject: meant, score, scoreOf: swapped } };
}

async function sourcesFor(shop: Shop, product?: Product): Promise<Source[]> {
  const entries = [...(product ? await productKnowledge(shop, product) : []), ...(await shopKnowledge(shop))];
  const scopeOf = ({ title, skus, categories }: Knowledge): Excerpt["scope"] =>
    product && (skus.includes(product.sku) || title.includes(product.title))
      ? "product"
      : categories[0]
        ? "category"
        : "shop";
  return entries.map((entry) => ({ title: entry.title, content: entry.content, scope: scopeOf(entry) }));
}

/**
 * The passages that answer a question, best first: from the product at hand, then its category, then the shop, and
 * never from another product. Empty when none is really about it.
 */
export async function searchKnowledge(
  shop: Shop,
  question: string,
  { product, sense: given, limit = 2 }: { product?: Product; sense?: Sense; limit?: number } = {},
): Promise<Excerpt[]> {
  const { segmenter } = shop.db;
  const typed = readQuestion(segmenter, question, product);
  const meant = await inShopWords(shop, typed.plain);
  const asked = meant === typed.plain ? typed : readQuestion(segmenter, `${typed.plain}\n${meant}`, product);
  const heard = given ?? (await senseOf(shop, question));
  const sense = withFeeSettled(heard, typed.plain);
  const sources = await sourcesFor(shop, product);
  const passages = sources.flatMap((source) =>
    readPassages(segmenter, source.title, source.content).map((passage) => ({ source, passage })),
  );
  const excerptOf = (
    { title, scope }: Source,
    { section, text }: Passage,
    match: Excerpt["match"],
  ): Excerpt => ({
    ...{ title, section, text, scope, match },
    ...(scope !== "shop" && { product }),
  });

  const { isKind } = await vocabularyOf(shop);
  const weigh = await weigher(
    passages.map(({ passage }) => passage),
    asked,
    sense,
    { isGoods: (word) => !!word[1] && isKind(word), atHand: product?.title ?? "" },
  );
  const key = questionKey(question);
  const weighed = passages
    .flatMap(({ source, passage }) => {
      const isExact = source.content.length <= LONGEST_WHOLE && passage.key === key;
      const weight: Weight | undefined = isExact
        ? { score: 1000, match: "sure", particular: false }
        : weigh(passage);
      if (!weight) return [];
      return !isExact && isOfOtherPlaceOrCode(passage, asked, sense.gist.subject === "fault")
        ? []
        : { source, passage, isExact, ...weight };
    })
    .sort((a, b) => b.score - a.score);
  const fitting: typeof weighed = [];
  for (const each of weighed.slice(0, MOST_TRIED)) {
    const { scope, title } = each.source;
    const hasEnough = fitting.filter(({ source }) => source.scope === "shop").length > limit;
    if (scope !== "shop" || !(hasEnough || (await isOfOtherGoods(shop, title, asked, product))))
      fitting.push(each);
  }

  const best = fitting[0]?.score ?? 0;
  // What the owner wrote for this product or its category goes before the shop's general word, however well that fits.
  const leads = ({ score, match, particular }: (typeof weighed)[number]): boolean =>
    score >= best * NEAR_BEST.narrower || isSure({ match }) || particular;
  const scope = SCOPES.find((one) => fitting.some((each) => each.source.scope === one && leads(each)));

  // The record gives way to an entry for this product, and to the owner's answer to the very question, unless that is
  // on a topic on which products differ.
  const ofWarranty = topicsAsked(asked, sense).has("warranty");
  const isAnswered = fitting.some(({ source, match, isExact, passage }) =>
    source.scope === "product"
      ? scope === "product" && isAnswer({ match })
      : (isExact || match === "same") && !ofWarranty && !hasProductTopic(passage.own),
  );
  const recorded = product && !isAnswered ? searchRecord(segmenter, product, asked, heard.gist) : undefined;
  const least = fitting.some(isSure) ? RECORDED.beforeRule : RECORDED.least;
  if (recorded && recorded.chance >= least) {
    const match = recorded.chance >= RECORDED.sure ? "sure" : "likely";
    return recorded.passages
      .slice(0, limit)
      .map((passage) => ({ ...passage, scope: "record", product, match }));
  }

  const chosen = fitting.filter(({ source }) => source.scope === scope);
  const [first] = chosen;
  if (first?.isExact && first.source.content.length <= LONGEST_WHOLE && !first.passage.section)
    return [excerptOf(first.source, { section: "", text: first.source.content }, "exact")];
  return chosen
    .filter(({ score }) => score >= (first?.score ?? 0) * NEAR_BEST.second)
    .slice(0, limit)
    .map(({ source, passage, match }) => excerptOf(source, passage, match));
}
