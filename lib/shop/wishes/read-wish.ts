// One wish: the kind of thing, and what it must have. A word that neither names nor describes it is left out.

import type { ProductQuery } from "@/db/schema/shop/product-query";
import { ABSTRACT } from "@/db/shop/search/kinds";
import { aspectsIn } from "../language/aspects";
import { parseNumber } from "../language/numerals";
import { isContent, isNoun } from "../language/words";
import { EDITION, formsOf, isColour, isModel, isSize } from "../search/has-word";
import { type Ids, intersect, type Vocabulary } from "../search/vocabulary";
import { readFigures, type Step } from "./read-figures";
import { around, type Term } from "./terms";

export interface Wish {
  query: ProductQuery;
  step?: Step;
  /** The terms that it was read from. */
  terms: Set<Term>;
  /** It rests on a word that names none of the shop's kinds, and may be no wish at all. */
  faint: boolean;
}

/** The words of one wish, and a test of whether the products that it can be about have a word. */
interface Scope {
  vocabulary: Vocabulary;
  terms: Term[];
  head?: Term;
  last?: ProductQuery;
  has(word: string): boolean;
}

const MOST_WORDS = 6;
/** Whom a thing is for, as titles put it and as shoppers do. */
const WEARERS = { 男: /^男(?!朋友)/, 女: /^女(?!朋友)/, 童: /^(?:小孩|孩子|小朋友|儿童|宝宝)/ };

const isAspect = ({ namesAttribute }: Vocabulary, { text, known }: Term): boolean =>
  namesAttribute(text) || aspectsIn(text).some(({ name, units }) => name === text || units[0] || !known);

/** The thing wanted: the last one named, passing over those that only describe it or that it is for. */
function findHead(vocabulary: Vocabulary, terms: Term[]): Term | undefined {
  const doubts = terms.map((term, at) => {
    const before = terms[at - 1];
    if (!(term.kind || term.unsold) || /^(?:[给接]|[放装]进?)$/.test(before?.text ?? "")) return Infinity;
    const describes = terms[at + 1]?.text === "的" || /^[带含送]$/.test(before?.text ?? "");
    const strange = !(before?.kind && before.clause === term.clause) && (term.unsold || term.rest);
    const weak = !term.unsold && !vocabulary.isKind(term.kind ?? "");
    return (describes ? 4 : 0) + (strange ? 3 : 0) + (isAspect(vocabulary, term) ? 2 : 0) + (weak ? 1 : 0);
  });
  return terms[doubts.lastIndexOf(Math.min(Number.MAX_VALUE, ...doubts))];
}

/** A small number is a model only with the word beside it: 甲6, 2段. An edition alone is of the last model. */
function modelAt({ terms, last, has }: Scope, at: number): string | undefined {
  const { text } = terms[at] as Term;
  const [before, after] = [terms[at - (terms[at - 1]?.text === " " ? 2 : 1)], terms[at + 1]];
  const lastModel = last?.words?.find(isModel)?.replace(new RegExp(` ?${EDITION}$`), "");
  if (new RegExp(`^${EDITION}$`).test(text) && lastModel && !before?.known) return `${lastModel} ${text}`;
  if (!/^[\d.]+(?: ?青春版)?$/.test(text)) return isModel(text) ? text : undefined;
  if (after?.tag === "q" && !/[个台件款]/.test(after.text) && has(text + after.text))
    return text + after.text;
  if (before?.known && before.text[1] && before.tag !== "eng" && !before.kind) return before.text + text;
  return text.length > 2 && has(text) ? text : undefined;
}

/** The word that the products have for what the shopper said: 木 for 木头, 男 for 男生, 甲乙 for 甲丙的乙. */
function stemOf({ vocabulary, terms, head, last, has }: Scope, term: Term): string | undefined {
  const { text, known } = term;
  const kind = head?.kind ?? last?.kind;
  const shortens = kind && around(terms, term)[1].startsWith("的") && !(known && text[1]);
  const compounds = shortens ? [text.charAt(0) + kind].filter(vocabulary.isKind) : [];
  const wearers = Object.entries(WEARERS).flatMap(([wearer, said]) => (said.test(text) ? wearer : []));
  const cut = text[2] ? text.slice(0, -1) : text.replace(/(?<=.)[头质制]$/, "");
  return [...wearers, ...compounds, text, cut].find(has);
}

/** The word that a term requires of the products, if any. `placed`: it is in the thing's name, or before a 的. */
function requirementAt(scope: Scope, at: number, placed: boolean): string | undefined {
  const { vocabulary, terms, head } = scope;
  const term = terms[at] as Term;
  const { text, known } = term;
  if (term.brand || isColour(text) || isSize(text)) return text;
  const spoken = /^[二三四五六七八九十]$/.test(text) && terms[at - 1]?.brand && parseNumber(text);
  const model = spoken ? `${terms[at - 1]?.text}${spoken}` : term.tag === "eng" && modelAt(scope, at);
  if (model) return model;
  const [before, after] = around(terms, term);
  if (isAspect(vocabulary, term) || /^(?:[\d.]+|a)$/.test(text) || /(?:什么|啥|哪.?|其他|别的)$/.test(before))
    return undefined;
  const stem = stemOf(scope, term);
  if (stem && stem in WEARERS) return stem;
  const describes =
    known && placed && (text[1] ? /^[mtvazd]/ : /^[az]/).test(term.tag) && !before.endsWith("多");
  if (!isContent(term) && !describes) return undefined;
  const others = terms.filter((each) => each.clause === term.clause && !/^(?:x|uj)$/.test(each.tag));
  const wanted = /[要带含]能?$/.test(before) && !/[吗么?]/.test(after);
  const asked = wanted || (!head && /[有要看来买呢和跟]|多少钱/.test(before + after));
  const stated = text[1] && known && (asked || others.every((each) => each.known || isContent(each)));
  if (stem && (placed || stated)) return stem;
  // What the products lack still counts where it plainly describes the thing: the search then says that it is missing.
  const concrete = /^n[rtz]/.test(term.tag) || !(ABSTRACT.test(text) || term.tag === "eng");
  return placed && text[1] && (known || (concrete && (wanted || isNoun(term)))) ? text : undefined;
}

export async function readWish(
  vocabulary: Vocabulary,
  group: Term[],
  negated: Set<Term>,
  last?: ProductQuery,
): Promise<Wish | undefined> {
  const terms = group.filter((term) => !negated.has(term));
  const among = (ids?: Ids) => (word: string) =>
    formsOf(word)
      .map(vocabulary.mentioning)
      .some((found) => (ids ? intersect(ids, found) : found)[0]);
  const lastIds = last?.kind ? await vocabulary.ofKind(last.kind) : undefined;
  let head = findHead(vocabulary, terms);
  // What the last search's products mention is a feature of them, unless it is plainly a kind of its own.
  const plainly =
    head?.kind && !head.rest && vocabulary.isKind(head.kind) && !around(terms, head)[1].startsWith("的");
  if (head && lastIds && !plainly && among(lastIds)(head.text)) head = undefined;
  const has = among(head ? (head.kind ? await vocabulary.ofKind(head.kind) : undefined) : lastIds);
  const scope: Scope = { vocabulary, terms, head, last, has };
  const measured = terms.some(({ amount, degree }) => (amount && !amount.money) || degree);
  const measures = measured ? await vocabulary.measuresOf(head?.kind ?? last?.kind) : [];
  const { query: figures, step, used, codes } = readFigures(terms, measures, scope);

  const taken = new Set([
    ...used,
    ...group.filter((term) => term === head || term.amount || term.degree || term.flag || negated.has(term)),
  ]);
  const [words, brands, ranked]: [string[], string[], string[]] = [codes, [], []];
  // From the end, so that each word knows whether the next one belongs to the thing's name.
  for (let at = terms.length - 1, leads = false; at >= 0; at--) {
    const [term, after] = [terms[at] as Term, terms[at + 1]];
    const placed: boolean = after?.text === "的" || (leads && term.clause === after?.clause);
    const word: string | undefined =
      taken.has(term) || term.tag === "x" ? undefined : requirementAt(scope, at, placed);
    leads =
      term === head ||
      isModel(word ?? "") ||
      (placed && (!!word || /^(?:那[个款种]|[ 款式用吃穿])$/.test(term.text)));
    if (word) (term.brand ? brands : words).unshift(word);
    if (word) taken.add(term);
    if (word || (head && !taken.has(term) && term.text[1] && isContent(term))) ranked.unshift(term.text);
  }

  const excluded = group.filter((term) => negated.has(term) && !vocabulary.namesAttribute(term.text));
  const exclude = excluded.flatMap(
    (term) => term.rest || stemOf({ ...scope, has: among() }, term) || term.kind || [],
  );
  // Machines have too little in common for one to stand for another.
  const machine = /^[机器具仪]$/.test(head?.kind ?? "");
  const own =
    head?.rest?.[1] && has(head.rest) && !machine ? head.rest : (head?.rest || head?.unsold) && head.text;
  const all = [...new Set([...words, own || []].flat())].filter(
    (word, _, list) =>
      !exclude.includes(word) &&
      !list.some((other) => other !== word && isModel(other) && other.startsWith(word)),
  );
  const strange = head?.unsold || (head?.rest && !head.kind?.[1] && !has(head.rest));
  // A title with the whole name is nearer than the kind that the name ends in.
  const unsold = strange && (head?.unsold || machine || among()(head?.text ?? ""));
  const query: ProductQuery = {
    text: [...ranked, head?.rest || head?.unsold ? head.text : (head?.kind ?? "")].join(" ").trim(),
    ...(head?.kind && !unsold && { kind: head.kind }),
    ...(head && (unsold || !head.rest) && { called: head.text }),
    ...(brands[0] && { brands }),
    ...(all[0] && { words: all.slice(-MOST_WORDS) }),
    ...(exclude[0] && { exclude: exclude.slice(0, MOST_WORDS) }),
    ...figures,
  };
  const faint =
    (!!strange && !(head?.known && among()(head.text) && (brands[0] || Object.keys(figures)[0]))) ||
    (!head && !lastIds && !brands[0] && !!all[0] && !all.some((word) => isModel(word) || has(word)));
  return Object.keys(query).length > 1 || step ? { query, step, faint, terms: taken } : undefined;
}
