// What a text asks for among the shop's goods. It reads and suggests; it changes nothing.

import type { ProductQuery } from "@/db/schema/shop/product-query";
import { isContent } from "../language/words";
import { intersect, type Vocabulary, vocabularyOf } from "../search/vocabulary";
import type { DeviceMatch, Shop } from "../shop";
import { findThings } from "./find-things";
import { readWish, type Wish } from "./read-wish";
import { around, readTerms, type Term, textOf } from "./terms";

export interface Wishes {
  terms: Term[];
  /** One for each thing asked for. */
  wishes: Wish[];
  /** The device that goods must fit, and whether the shopper calls it their own. */
  device?: DeviceMatch & { own: boolean };
  /** Kinds of goods that the shopper says they have. */
  owned: string[];
  /** Terms that are ruled out. */
  negated: Set<Term>;
}

const MOST_WISHES = 4;
const NEGATION_BEFORE =
  /(?<![要是带含用])(?:不[想太]?(?:[要看用带含是吃]|喜欢|考虑|需要)|别(?:[要是]|推荐?|给我)|除了?|\b(?:without|not?) )(?:[带有]|那种|推荐?)?$/;
const NEGATION_AFTER =
  /^的?[我就都先]{0,2}(?:算了|免了|除外|[以之]外|不(?:[要看行]|考虑|喜欢)|别推荐?)[了吧啊的哈,。!\s]{0,4}$/;
const OWNING =
  /(?:(?:我家?|家里|手[上里头])(?:已经|现在|之前|刚|原来)?(?:有(?!没)|[买用订][了的过]|的|那)|已经?有|收到)([^想要配买能用装求换找]*)$/;
const OWNED_AFTER = /^我?(?:已经|都|自己)?(?:有|买[好过]?)了/;
const NOT_OWN = /(?:不是|[以之]前|原来|朋友|同事|别人).{0,4}$/;
const JOINING = /^(?:[和跟与、或比+]|[外再]加|加上|还是|以及|或者|还有|vs|and|or)$/;

const isThing = ({ kind, unsold }: Term): boolean => !!(kind || unsold);
const isCode = ({ tag, text }: Term): boolean => tag === "eng" && /\d/.test(text);
const names = (term: Term): boolean =>
  (!!term.known && !!term.text[1] && isContent(term)) || isThing(term) || isCode(term);

/** A negation reaches over a run of the shop's words: 除了甲乙, 不要甲和乙, 甲的就算了. */
function findNegated(terms: Term[], vocabulary: Vocabulary): Set<Term> {
  const isWord = (term: Term): boolean => names(term) || /^(?:n|eng)/.test(term.tag);
  const runs: Term[][] = [];
  for (const [at, term] of terms.entries()) {
    const before = terms[at - (/^[和跟与、或 ]$/.test(terms[at - 1]?.text ?? "") ? 2 : 1)];
    const run = runs.at(-1);
    if (!isWord(term)) continue;
    if (run && run.at(-1) === before && before?.clause === term.clause) run.push(term);
    else runs.push([term]);
  }
  const negated = runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)] as [Term, Term];
    const negation = NEGATION_BEFORE.exec(around(terms, first)[0])?.[0];
    if (!negation && !NEGATION_AFTER.test(around(terms, last)[1])) return [];
    // 不含酒精 may be the very thing that a title advertises.
    if (negation && vocabulary.mentioning(negation + first.text)[0]) {
      Object.assign(first, { text: negation + first.text, kind: undefined });
      return [];
    }
    // 不要甲牌乙 still wants an 乙.
    const keeps =
      terms[terms.indexOf(last) - 1] === run.at(-2) &&
      !terms.some((term) => term.kind && !run.includes(term));
    return run[1] && last.kind && keeps ? run.slice(0, -1) : run;
  });
  return new Set(negated);
}

/** The stretch that tells of something the shopper has, with any price that they paid for it. */
function findOwned(terms: Term[]): Set<Term> {
  const owned = terms.flatMap((term, at) => {
    const [before = "", after = ""] = (term.kind && !term.rest) || term.product ? around(terms, term) : [];
    const reach = OWNING.exec(before)?.[1] ?? (OWNED_AFTER.test(after) ? "" : undefined);
    return terms
      .slice(0, at + 1)
      .filter((_, from) => reach !== undefined && textOf(terms.slice(from, at)).length <= reach.length);
  });
  return new Set(owned);
}

/** The last device named as the shopper's. One that stands in a product's name, beside another, is that name's. */
function findDevice(terms: Term[]): Wishes["device"] {
  const named = terms.filter((term) => term.device && !NOT_OWN.test(around(terms, term)[0]));
  const thing = terms.findIndex(({ kind, rest }) => kind && !rest);
  const isMaker = (term: Term): boolean =>
    terms.indexOf(term) < thing && !/[能装用配和跟]/.test(textOf(terms.slice(terms.indexOf(term), thing)));
  const maker = named[1] && !/换|错/.test(textOf(terms)) && named.findLast(isMaker);
  if (maker)
    Object.assign(maker, { device: undefined, tag: "eng", text: maker.text.replace(/^\P{ASCII}+ ?/u, "") });
  const term = named.findLast(({ device }) => device);
  return term?.device && { ...term.device, own: /我(?!想|要)|换|\bmy\b/.test(around(terms, term)[0]) };
}

/** A wish ends where another thing is named: after 和, in another clause, or in a list. */
async function splitWishes(terms: Term[], vocabulary: Vocabulary, negated: Set<Term>): Promise<Term[][]> {
  const wanted = (term: Term): boolean => !negated.has(term) && isThing(term);
  const tells = (term: Term): boolean =>
    !negated.has(term) && (names(term) || !!term.product || !!term.amount?.unit);
  const mentions = async ({ kind = "" }: Term, { text }: Term): Promise<boolean> =>
    !!intersect(await vocabulary.ofKind(kind), vocabulary.mentioning(text))[0];
  const groups: Term[][] = [[]];
  const joined = new Set<Term[]>();
  for (const [at, term] of terms.entries()) {
    const group = groups.at(-1) as Term[];
    const [behind = [], ahead = []] = [group, terms.slice(at)].map((some) =>
      some.filter(({ clause }) => clause === term.clause),
    );
    // Two models side by side need no 和 when the message asks about both.
    const paired = term.text === " " && [terms[at - 1], terms[at + 1]].every((each) => each && isCode(each));
    const joins =
      (JOINING.test(term.text) || (paired && /[俩哪]|[分区差]别/.test(textOf(terms)))) &&
      !(term.text === "+" && terms[at + 1]?.amount) &&
      behind.some(tells) &&
      ahead.some(tells);
    const listed =
      behind.some(wanted) &&
      (/^一?[个台件]$/.test(term.text) ||
        (wanted(term) && /^.{0,8}(?:都|各|分别)/.test(textOf(ahead.slice(1)))));
    const [mine, next] = [group.findLast(wanted), (listed || !behind[0]) && ahead.findLast(wanted)];
    const [before = "", after = ""] = next ? around(terms, next) : [];
    const stands =
      next &&
      !/^的/.test(after) &&
      !/[带送含]$/.test(before) &&
      !vocabulary.namesAttribute(next.text) &&
      (next.kind || /[有卖]/.test(before + after));
    const turns = /^(?:再|还|另外|顺便)/.test(term.text) && (mine || group.some(isCode));
    const apart = stands && (turns || (mine && (listed || !(await mentions(mine, next)))));
    if ((apart || joins) && groups.length < MOST_WISHES) groups.push([]);
    if (joins) joined.add(groups.at(-1) as Term[]);
    groups.at(-1)?.push(term);
  }
  // The sides of 甲和乙的丙 share its kind and its budget, and those of 丁的甲和乙 its model.
  const sides = groups.map(async (group, at) => {
    const left = joined.has(group) ? (groups[at - 1] ?? []) : [];
    const others = [...left, ...groups.slice(at + 1).flatMap((other) => (joined.has(other) ? other : []))];
    const lent = (from: Term[], test: (term: Term) => unknown): Term[] =>
      group.some(test) ? [] : from.filter(test).slice(-1);
    const models = group.some(wanted) && left.some(wanted) ? lent(left, isCode) : [];
    const [own, theirs] = [
      group.findLast(wanted),
      others.findLast((term) => wanted(term) && term.kind && !term.rest),
    ];
    const shares =
      theirs && (!own || ((own.rest || !vocabulary.isKind(own.kind ?? "")) && (await mentions(theirs, own))));
    return [
      ...models,
      ...group,
      ...(shares ? [theirs] : []),
      ...lent(others, ({ amount }) => amount && !amount.unit),
    ];
  });
  return Promise.all(sides);
}

/** `last` is the search under way, whose kind of goods a fragment is about. `keywords` are all one wish. */
export async function readWishes(
  shop: Shop,
  text: string,
  last?: ProductQuery,
  keywords = false,
): Promise<Wishes> {
  const vocabulary = await vocabularyOf(shop);
  const terms = await findThings(vocabulary, await readTerms(shop, text), keywords);
  const device = findDevice(terms);
  const negated = findNegated(terms, vocabulary);
  const having = findOwned(terms);
  const owned = [...having].flatMap(({ kind, product }) => kind ?? product?.sku ?? []);
  // Someone whose own has broken, and who names nothing else, wants another.
  const replacing =
    /换[一个台新]|新的|再[买来]/.test(text) && !terms.some((term) => term.kind && !having.has(term));
  const live = terms.filter((term) => !having.has(term) || (replacing && term.kind));
  const groups = keywords ? [live] : await splitWishes(live, vocabulary, negated);
  const wishes = await Promise.all(groups.map((group) => readWish(vocabulary, group, negated, last)));
  return { terms, wishes: wishes.filter((wish) => !!wish), device, owned, negated };
}
