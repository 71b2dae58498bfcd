// People often tell a story before they ask, and its words are no wishes. So a message has two readings, clause by
// clause and as a whole, and the whole one answers when it is the stronger.

import { normalize } from "@/db/shop/search/normalize";
import { isAnswer, isSure } from "@/lib/shop/knowledge/search-knowledge";
import { isTopic, PRODUCT_TOPICS } from "@/lib/shop/knowledge/topics";
import { aspectsIn } from "@/lib/shop/language/aspects";
import { isModel } from "@/lib/shop/search/has-word";
import { keepsInView } from "../read/aim";
import type { ProductHits } from "../search-wishes";
import { searchProductsTool } from "../tools/search-products";
import { showDescribed } from "../tools/show-search";
import { type Clause, type Deciding, PLAINLY, says } from "./clauses";
import {
  askedFor,
  asksTwice,
  demands,
  findsNothing,
  hasGoodsInPlay,
  isOnlyTrouble,
  literalStrength,
  namesGoods,
  narrows,
  tellsTrouble,
  wantsGoods,
} from "./literal-reading";
import { isRequest } from "./purposes";
import { answerQuestion } from "./questions";
import { giveKnowledge, serve } from "./service";
import { showHits } from "./shopping";
import { askNeed, smallTalk } from "./small-talk";

/** The gist's score: enough to answer from a product's own text, from any with no goods in play, or from any at all; and to say that none was found. */
const GIST = { ofProduct: 0.2, alone: 0.24, least: 0.28, sure: 0.45 };
/** What the whole reading gains from a passage that it found, and again if that is plainly on the question. */
const PASSAGE = 0.15;
/** How far a topic must lead in the gist for any goods in the message to be only mentioned. */
const LEAD = 0.15;
const SHORT = 8;
/** So many characters leave room for a question beside the goods. */
const STORY = 11;

/** A question about a rule, or about something on which products differ. */
async function answerTopic(deciding: Deciding, whole: Clause, literal: number): Promise<boolean> {
  const { found, hits, state } = deciding;
  const { subject, score, scoreOf } = found.sense.gist;
  const [best] = whole.knowledge;
  const isFound = whole.knowledge.some(isAnswer);
  const gain = PASSAGE * (best ? 1 + Number(isSure(best)) : 0);
  const strength = (isTopic(subject) ? score : isFound ? GIST.least : 0) + gain;
  const usual = hasGoodsInPlay(deciding) ? GIST.least : GIST.alone;
  const least = best?.product && subject in PRODUCT_TOPICS ? GIST.ofProduct : usual;
  // Words that find no goods are no rival, unless goods are in play.
  const isAlone = !hasGoodsInPlay(deciding) && !!hits[0] && findsNothing(deciding);
  const isWeak =
    (score < (isAlone ? GIST.ofProduct : least) && !isFound) || (strength <= literal && !isAlone);
  const lead = score - Math.max(scoreOf("goods"), scoreOf("about"), scoreOf("need"));
  const isStory = (whole.text.match(/\p{Script=Han}/gu)?.length ?? 0) >= STORY && !found.atHand[0];
  const isClear = best && isTopic(subject) && lead >= LEAD && isStory && !(state.shown?.[0] ?? state.pageSku);
  if (isWeak && !isClear) return false;
  // A short question after a rule is likelier about that rule.
  if (best?.match === "guess" && state.topic === "service" && whole.text.length < SHORT) return false;
  // A model or brand that the shop lacks is said to be missing, not answered for from another's record.
  const isLacking = (word: string): boolean => isModel(word) && !normalize(best?.text ?? "").includes(word);
  const strange =
    subject !== "fault" &&
    hits.some(({ query, result }) => result.miss && (query.brands || query.words?.some(isLacking)));
  if (best && (isTopic(subject) || isAnswer(best)) && !(strange && best.product)) {
    await giveKnowledge(deciding, whole);
    return true;
  }
  const skus = subject in PRODUCT_TOPICS ? found.atHand.map(({ sku }) => sku) : [];
  // Codes that are a product's own are no faults.
  const ofModels = subject === "fault" && (!skus[0] || hits.some(namesGoods));
  if (!isTopic(subject) || score < GIST.sure || strange || ofModels) return false;
  if (subject === "discount") return serve(deciding, { ...whole, purpose: "haggle" });
  return answerQuestion(deciding, whole, skus, false);
}

/** A need that is described, or mere talk. */
async function answerStory(deciding: Deciding, literal: number): Promise<boolean> {
  const { context, state, ledger, clauses, found, picked, text, hits, aim } = deciding;
  const { subject, score } = found.sense.gist;
  const ofSubject = picked[0] || (keepsInView(aim) && !found.described[0]);
  // 太硬了 alone is about what was just shown.
  const refines = state.search && !clauses[1] && hits[0];
  const isLiteral =
    (wantsGoods(deciding) || score <= literal) &&
    !(found.described[0] && (tellsTrouble(deciding) || findsNothing(deciding)));
  // With goods in play, a short question or a word for a measure is about them.
  const isOfThem =
    (text.length < SHORT && score < GIST.sure && clauses.some(({ asks }) => asks)) || !!aspectsIn(text)[0];
  const followsUp = !!(state.shown?.[0] ?? state.pageSku) && !clauses[1] && isOfThem;
  const compares = hits[0] && says(deciding, "compare", PLAINLY);
  const isName = hits.some(({ wish }) => deciding.terms.every((term) => wish.terms.has(term)));
  if (isName || ofSubject || refines || followsUp || compares || isLiteral) return false;
  if (found.described[0]) {
    const run = () => showDescribed(context, text, found.described);
    await ledger.run({ tool: searchProductsTool, input: { text }, run }, "code");
    return true;
  }
  // Whatever its words happen to match is beside the point, unless they name or describe goods that the shop has.
  const describes = ({ query, result }: ProductHits): boolean =>
    !result.miss && !!query.words?.some((word) => word[1]);
  if (score < GIST.sure || hits.some((hit) => namesGoods(hit) || (subject === "need" && describes(hit))))
    return false;
  if (subject === "need") ledger.accept(await askNeed(deciding));
  else if (subject === "chat" && hits[0]) ledger.accept(await smallTalk(deciding));
  else return false;
  return true;
}

/** A demand that comes with a question on its rule, as in 不想要了，运费谁出, gets the rule before its form. */
function asksRuleToo({ found, clauses, context }: Deciding, { knowledge: [best] }: Clause): boolean {
  const { subject, score } = found.sense.gist;
  const asks = clauses.some((clause) => clause.asks) && !context.turn.shopper.customerId;
  return asks && isTopic(subject) && score >= GIST.least && best?.scope === "shop" && isAnswer(best);
}

/** The owner has answered this question, and it holds no demand, second question or wish for goods beyond that. */
function isSavedQuestion(deciding: Deciding, { knowledge: [best] }: Clause): boolean {
  if (best?.match !== "same" || asksTwice(deciding) || demands(deciding)) return false;
  const written = `${best.title} ${best.section} ${best.product?.title ?? ""}`;
  return deciding.hits.filter(namesGoods).every(({ query }) => written.includes(query.kind?.slice(-1) ?? ""));
}

/** The record of the product in view surely answers it, though it may sound like a complaint or a question on a rule. */
function isRecordedDetail(deciding: Deciding, { knowledge: [best] }: Clause): boolean {
  const { aim, clauses } = deciding;
  const demandsMore = clauses.some(
    ({ purpose, score }) => (isRequest(purpose) || purpose === "person") && score >= PLAINLY,
  );
  return keepsInView(aim) && best?.scope === "record" && isSure(best) && !demandsMore && !asksTwice(deciding);
}

/** The owner's advice on goods does not take the place of the goods. */
async function giveSaved(deciding: Deciding, whole: Clause): Promise<true> {
  await giveKnowledge(deciding, whole);
  for (const hit of whole.knowledge[0]?.product ? [] : askedFor(deciding))
    if (!hit.result.miss) await showHits(deciding, hit);
  return true;
}

/** Answers the message if it is best taken as a whole, and says whether it was. */
export async function answerWhole(deciding: Deciding): Promise<boolean> {
  const { clauses, found, order, missing, text, terms, state } = deciding;
  const [first] = clauses;
  if (!first) return false;
  const knowledge = found.whole.filter(({ match }) => match !== "related");
  const asOne = { text, terms, rest: text, knowledge, wishes: false, asks: true, score: 1 };
  const whole: Clause = { ...first, ...asOne, purpose: "rules" };
  if (knowledge[0]?.match === "exact") return giveSaved(deciding, whole);
  const ofProduct = found.sense.gist.subject in PRODUCT_TOPICS && !!found.atHand[0];
  // With an order open, a question about returns is about returning it.
  const ofOrder = order.orderNo || (state.orderNo && state.topic === "service" && !ofProduct);
  if (ofOrder || missing || state.awaiting?.answer === "device") return false;
  if (isSavedQuestion(deciding, whole)) return giveSaved(deciding, whole);
  if (isRecordedDetail(deciding, whole)) return giveSaved(deciding, whole);
  if (demands(deciding) && !isOnlyTrouble(deciding)) {
    if (asksRuleToo(deciding, whole)) await giveKnowledge(deciding, whole);
    return false;
  }
  if (asksTwice(deciding) || narrows(deciding)) return false;
  const literal = literalStrength(deciding, ofProduct);
  return (await answerTopic(deciding, whole, literal)) || answerStory(deciding, literal);
}
