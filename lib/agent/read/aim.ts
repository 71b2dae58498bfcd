// With one product in view, what a message is aimed at. Its words cannot tell: 有盖的吗 and 有大的吗 both describe goods.
// So it is learned from examples, in which [ ] holds a name for the product in view and { } a name for other goods.

import type { ConversationState } from "@/db/schema/chat/conversation-state";
import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import { readQuestion, searchRecord } from "@/lib/shop/knowledge/search-record";
import { isOfShop, PRODUCT_TOPICS } from "@/lib/shop/knowledge/topics";
import { seeksAnswer } from "@/lib/shop/language/words";
import { type Classifier, learnClassifier } from "@/lib/shop/meaning/classifier";
import { EXAMPLES, gistByWords } from "@/lib/shop/meaning/gist";
import { LONGEST } from "@/lib/shop/meaning/grams";
import { isModel } from "@/lib/shop/search/has-word";
import type { Shop } from "@/lib/shop/shop";
import type { Wish } from "@/lib/shop/wishes/read-wish";
import type { Wishes } from "@/lib/shop/wishes/read-wishes";
import { type Term, textOf } from "@/lib/shop/wishes/terms";
import examples from "./aims.json" with { type: "json" };

/** The product itself, other goods, its price or purchase, or the shop and its orders. */
export type Aim = keyof typeof examples;

const AIMS = Object.keys(examples) as Aim[];
/** A discount is part of buying. */
const isOnRule = (subject: string): boolean => isOfShop(subject) && subject !== "discount";
/** Some of the gist's examples teach the same. */
const ON_RULES = EXAMPLES.filter(({ subject }, at) => at % 4 === 0 && isOnRule(subject)).map(
  ({ text }) => text,
);
/** How much the message's gist counts beside the examples. */
const GIST_SHARE = 0.7;
/** What the situation adds to the score for other goods. */
const FOR_OTHER = { justFound: 0.25, nothingNew: -0.35, allOnOther: 0.4 };
/** How much it counts that the record answers the question. */
const RECORD_SHARE = 0.5;
const FEW_CHARACTERS = 3;
/** For a character, two and three in a row. */
const WEIGHTS = [1, 0.9, 0.6];

/** Runs of characters, with each clause's edges, both as typed and with a sign for each name. */
function gramsOf(marked: string): Map<string, number> {
  const text = normalize(marked.slice(0, LONGEST)).replace(/\d+/g, "0");
  const grams = new Map<string, number>();
  for (const form of [text.replace(/\[.*?\]/g, "◆").replace(/\{.*?\}/g, "◇"), text.replace(/[[\]{}]/g, "")]) {
    const units =
      `^${form.replace(/[\s,。?!~]+/g, "|").replace(/\|?$/, "$")}`.match(/[a-z]+|[\p{L}0◆◇^$|]/gu) ?? [];
    for (const [more, weight] of WEIGHTS.entries())
      for (let at = 0; at + more < units.length; at++)
        grams.set(units.slice(at, at + more + 1).join(" "), weight);
  }
  return grams;
}

const nameOf = ({ title, category, brand, variant }: Product): string =>
  compact([title, category, brand, variant].join("|"));

function markNames(terms: Term[], product: Product): string {
  const name = nameOf(product);
  const isName = ({ text, kind, rest, brand, device, tag, known }: Term): unknown =>
    (kind && !rest) || brand || device || (tag === "eng" && known && isModel(text));
  const marked = terms.map((term) => {
    if (!term.product && !isName(term)) return term.text;
    const isOwn = term.product || name.includes(compact(term.kind ?? term.text));
    return isOwn ? `[${term.text}]` : `{${term.text}}`;
  });
  return marked.join("");
}

let learned: Promise<Classifier> | undefined;

export function aimClassifier(): Promise<Classifier> {
  learned ??= learnClassifier(
    AIMS.flatMap((aim, label) =>
      [...examples[aim], ...(aim === "shop" ? ON_RULES : [])].map((text) => ({ text, label })),
    ),
    gramsOf,
  );
  return learned;
}

/** Whether a wish asks for nothing that the product lacks, and so may only be describing it. */
function isMetBy(product: Product, { query, step }: Wish): boolean {
  const { text: _text, called: _called, kind = "", brands = [], words = [], ...conditions } = query;
  const name = nameOf(product);
  const record = compact([name, product.description, ...Object.values(product.attributes)].join("|"));
  const isRecorded = [...brands, ...words].every((word) => record.includes(compact(word)));
  return !step && !Object.keys(conditions)[0] && name.includes(kind) && isRecorded;
}

/** How many characters of a message are no part of a wish for a kind of goods. */
const leftBy = ({ query, faint, terms: own }: Wish, terms: Term[]): number =>
  faint || !query.kind ? Infinity : compact(textOf(terms.filter((term) => !own.has(term)))).length;

export async function readAim(
  { db }: Shop,
  { terms, wishes }: Wishes,
  product: Product,
  state: ConversationState,
): Promise<Aim> {
  if (wishes.some((wish) => leftBy(wish, terms) === 0)) return "other";
  const [text, marked] = [textOf(terms), markNames(terms, product)];
  const gist = await gistByWords(text);
  const { subject, score } = gist;
  const { chance } = searchRecord(db.segmenter, product, readQuestion(db.segmenter, text, product), gist);
  const ofGist = (isFor: boolean): number => (isFor ? score * GIST_SHARE : 0);
  const isJustFound = state.topic === "shopping" && state.search?.after?.includes(product.sku);
  const isNothingNew = (wishes[0] || seeksAnswer(text)) && wishes.every((wish) => isMetBy(product, wish));
  // 甲多高, where the product is no 甲.
  const isAllOnOther = wishes.some(
    (wish) => leftBy(wish, terms) <= FEW_CHARACTERS && !nameOf(product).includes(wish.query.kind ?? ""),
  );
  const leans: Record<Aim, number> = {
    // Where other goods are named, a question on a warranty may be on theirs.
    this: isAllOnOther
      ? 0
      : chance * RECORD_SHARE + ofGist(subject in PRODUCT_TOPICS && !marked.includes("{")),
    other:
      ofGist(subject === "goods") +
      (isJustFound ? FOR_OTHER.justFound : 0) +
      (isAllOnOther ? FOR_OTHER.allOnOther : isNothingNew ? FOR_OTHER.nothingNew : 0),
    buy: 0,
    shop: ofGist(isOnRule(subject)),
  };
  const scores = (await aimClassifier())(marked).map((own, at) => own + leans[AIMS[at] as Aim]);
  return AIMS[scores.indexOf(Math.max(...scores))] as Aim;
}

/** A product is in view, and the message does not turn from it to other goods. */
export const keepsInView = (aim?: Aim): boolean => !!aim && aim !== "other";

/** Words that describe the product in view are no wish for another. One who is buying it may want another colour or size. */
export function isForAnother(wish: Wish, product: Product, aim: Aim): boolean {
  if (aim === "other") return true;
  return aim !== "this" && !wish.faint && !isMetBy(product, wish) && (aim === "buy" || !!wish.query.kind);
}
