// How much speaks for taking a message clause by clause, at its words.

import { isSure } from "@/lib/shop/knowledge/search-knowledge";
import { aspectsIn } from "@/lib/shop/language/aspects";
import { isModel } from "@/lib/shop/search/has-word";
import type { ProductHits } from "../search-wishes";
import { ALIKE, type Clause, type Deciding, PLAINLY, says } from "./clauses";
import { isRequest } from "./purposes";

const PLAIN = { demand: 0.5, wish: 0.7, trouble: 0.42 };
/** The gist's score from which a message is a trouble, whatever its words happen to match. */
const TROUBLE = 0.32;
/** What a clause gains from goods that the shop has. */
const GOODS = 0.3;

const holds = ({ terms }: Clause, { wish }: ProductHits): boolean =>
  terms.some((term) => wish.terms.has(term));

const shops = ({ purpose }: Clause, ofProduct: boolean): boolean =>
  /^(?:find|compare|fit|kit|more|browse|buy)$/.test(purpose) || (purpose === "about" && !ofProduct);

/** Whether a wish found a kind, a brand or a model, and not just products that have some word. */
export const namesGoods = ({ wish: { faint, query }, result }: ProductHits): boolean =>
  !faint && !result.miss && !!(query.kind ?? query.brands ?? query.words?.some(isModel));

/** The kinds that the shop sells and the message asks for, rather than mentions. */
export const askedFor = ({ hits }: Deciding): ProductHits[] =>
  hits.filter(
    ({ wish }) => !wish.faint && [...wish.terms].some(({ asked, kind, rest }) => asked && kind && !rest),
  );

/** Goods that are named in a question, in a wish or in all that was said are wanted, whatever story comes with them. */
export function wantsGoods(deciding: Deciding): boolean {
  const { hits, clauses } = deciding;
  const wanting = clauses.filter(({ asks, text }) => asks || text.includes("想") || !clauses[1]);
  return (
    askedFor(deciding).some(({ result }) => !result.miss) ||
    hits.some((hit) => namesGoods(hit) && wanting.some((clause) => holds(clause, hit)))
  );
}

/** Goods are on the screen or in the message, so a doubtful message is likelier about them than about a rule. */
export const hasGoodsInPlay = ({ state, hits }: Deciding): boolean =>
  !!(state.shown?.[0] ?? state.pageSku) || hits.some(namesGoods);

const TELLING = [
  "kind",
  "words",
  "brands",
  "category",
  "sort",
  "order",
  "onSale",
  "bounds",
  "exclude",
] as const;
export const isVague = ({ query }: ProductHits): boolean => !TELLING.some((field) => query[field]);

/** A trouble is told, and any goods in it are only where it lies: none is wished for, or ends a phrase that describes it. */
export function tellsTrouble(deciding: Deciding): boolean {
  const { found, hits, terms, clauses } = deciding;
  const words = terms.filter(({ text, tag }) => /[\p{L}\p{N}]/u.test(text) && tag !== "y");
  const asked = askedFor(deciding);
  const isWished = (hit: ProductHits): boolean =>
    words.some((term, at) => {
      if (!hit.wish.terms.has(term) || !(term.kind || term.known)) return false;
      const isHead = !!term.kind && (!words[at + 1] || words[at - 1]?.text === "的");
      // Inside a clause, a kind of one character is as often another word, as 被 is.
      if (!term.text[1] && words[at + 1]?.clause === term.clause) return isHead;
      const clause = clauses.find((each) => each.terms.includes(term));
      return isHead || asked.includes(hit) || !!clause?.asks || /想|还是/.test(clause?.text ?? "");
    });
  const { subject, score } = found.sense.gist;
  const named = hits.filter((hit) => namesGoods(hit) || (!hit.wish.faint && hit.query.kind));
  return subject === "need" && score >= TROUBLE && !named.some(isWished) && !says(deciding, "kit", PLAINLY);
}

/** So plainly a trouble which some goods may cure that a word of it is no demand, and a count in it no purchase. */
export const isOnlyTrouble = (deciding: Deciding): boolean =>
  !!deciding.found.described[0] && deciding.found.sense.gist.score >= PLAIN.trouble && tellsTrouble(deciding);

/** Taken at its words the message finds nothing, and it asks neither for a kit nor plainly for a thing that the shop lacks. */
export const findsNothing = (deciding: Deciding): boolean =>
  !says(deciding, "kit") &&
  deciding.hits.every(
    (hit) =>
      isVague(hit) ||
      (hit.result.miss && ![...hit.wish.terms].some(({ asked, kind }) => asked === 2 || kind?.[1])),
  );

/** How plainly some clause asks for goods, or about them. A short clause of a long message says little. */
export function literalStrength(deciding: Deciding, ofProduct: boolean): number {
  const { clauses, hits, text, device, state } = deciding;
  const found = hits.filter(namesGoods);
  const isAlone = !clauses[1] && !ofProduct;
  const refining = isAlone && state.search ? hits.filter(({ wish }) => wish.step) : [];
  // On a product's page, its own kind is only a name for it.
  const title =
    (ofProduct && state.pageSku && deciding.found.atHand.find(({ sku }) => sku === state.pageSku)?.title) ||
    "";
  const asked = [...(found[1] || isAlone ? found : askedFor(deciding)), ...refining].filter(
    ({ query }) => !(query.kind && title.includes(query.kind)),
  );
  const strengths = clauses.map((clause) => {
    const { purpose, score } = clause;
    const hasGoods =
      asked.some((hit) => holds(clause, hit)) ||
      (device && purpose === "fit") ||
      (purpose === "kit" && score >= ALIKE);
    if (!shops(clause, ofProduct)) return hasGoods ? GOODS : 0;
    return hasGoods ? score + GOODS : (score * clause.text.length) / text.length;
  });
  return Math.max(...strengths);
}

/** A measure or a budget that is stated during a search, with no question, narrows the search. */
export const narrows = ({ state, clauses, hits }: Deciding): boolean =>
  !!state.search &&
  !clauses.some(({ asks }) => asks) &&
  hits.some(({ wish }) => [...wish.terms].some(({ amount }) => amount?.unit || amount?.money));

/** Whether some clause plainly asks for something to be done. */
export const demands = ({ clauses, found }: Deciding): boolean =>
  clauses.some(({ purpose, score, asks, text }) => {
    if (purpose === "person") return score >= Math.max(PLAIN.demand, found.sense.gist.score);
    return (
      (isRequest(purpose) || /^(?:order|progress|broken|device)$/.test(purpose)) &&
      score >= Math.max(PLAIN.demand, purpose === "broken" ? found.sense.gist.scoreOf("need") : 0) &&
      (!asks || /我|单/.test(text))
    );
  });

/** One clause plainly asks about a rule, and another about a second rule or about goods. */
export function asksTwice({ clauses, hits, found }: Deciding): boolean {
  const isRule = ({ asks, purpose, score, knowledge }: Clause): boolean =>
    !!knowledge[0] && isSure(knowledge[0]) && (asks || (purpose === "rules" && score >= PLAIN.demand));
  const titles = new Set(clauses.filter(isRule).map(({ knowledge }) => knowledge[0]?.title));
  const hasGoods = (clause: Clause): boolean =>
    !!found.atHand[0] ||
    (clause.wishes && clause.score > PLAIN.wish) ||
    hits.some((hit) => namesGoods(hit) && holds(clause, hit));
  const ofGoods = (clause: Clause): boolean =>
    !isRule(clause) &&
    hasGoods(clause) &&
    ((shops(clause, false) && clause.score >= ALIKE) ||
      (clause.asks && (!!aspectsIn(clause.rest)[0] || found.isRecorded(clause.text))));
  const ofShop = (clause: Clause): boolean =>
    isRule(clause) && !clause.knowledge[0]?.product && clause.score >= ALIKE;
  return clauses.some(ofShop) && (titles.size > 1 || clauses.some(ofGoods));
}
