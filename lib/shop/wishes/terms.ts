// Cuts a message into terms and clauses. Conditions, names and codes are kept whole, and the rest is segmented.

import type { ProductQuery } from "@/db/schema/shop/product-query";
import { normalize } from "@/db/shop/search/normalize";
import { cutText } from "@/lib/protocol/text";
import { deviceIndex } from "../fit/device-index";
import { findDeviceMentions } from "../fit/device-mentions";
import { presentable } from "../fit/devices";
import { type Amount, readAmounts } from "../language/amounts";
import { parseNumber } from "../language/numerals";
import { EDITION, SIZE } from "../search/has-word";
import { findCodes, findTitles } from "../search/named-products";
import { inShopWords } from "../search/shop-words";
import { type Vocabulary, vocabularyOf } from "../search/vocabulary";
import type { DeviceMatch, Shop } from "../shop";

export interface Term {
  text: string;
  /** Its part of speech; `x` for whatever is not a plain word. */
  tag: string;
  /** Which clause of the message it stands in. */
  clause: number;
  /** Some product's name or attributes have it. */
  known?: boolean;
  /** It names this kind of goods. `rest` is what else it says, where the shop has only a wider kind. */
  kind?: string;
  rest?: string;
  /** It is asked for as a thing, and names nothing that the shop sells. */
  unsold?: boolean;
  /** Whether the thing is asked for: 1 perhaps (…多少钱), 2 plainly (有…吗). */
  asked?: 0 | 1 | 2;
  brand?: boolean;
  /** A SKU, link or whole title. With no `sku`, of nothing on sale. */
  product?: { sku?: string };
  device?: DeviceMatch;
  amount?: Amount;
  /** 最轻, 便宜点, 太大: an adjective, and how it is graded. */
  degree?: { adjective: string; grade: "most" | "more" | "step" | "too" | "plain" };
  /** A condition that takes no value. */
  flag?: Partial<ProductQuery>;
}

type Span = { start: number; end: number } & Partial<Term>;

const LONGEST_MESSAGE = 300;
const LONGEST_BRAND = 6;
const FLAGS: [RegExp, Partial<ProductQuery>][] = [
  [/有?现货(?![吗么嘛没不])|有[货库存]{1,2}的|只[看要]有货|in stock(?!\?)/g, { inStock: true }],
  [
    /(?:打折|促销|特价|[做搞]活动)中?(?=的|商品|款)|(?<=哪些|什么|啥)在?(?:打折|促销|特价)/g,
    { onSale: true },
  ],
  [/不(?:限|考虑|管)(?:预算|价格?)|(?:预算|价[格钱])(?:不限|无所谓)|不差钱/g, { maxPriceCents: 0 }],
  [/从低到高|\bcheap(?:est)?\b/g, { sort: "cheapest" }],
  [/从高到低|most expensive/g, { sort: "dearest" }],
];
const DEGREE =
  /(?<![多么])(最|越|更|再|比较|稍微?|(?:[不别]要?)?太|有点)?(便宜|实惠|划算|高[端级档]|[贵轻重沉大小长短高矮低厚薄亮])(一[号档]|一?[点些]儿?)?/g;
const CODE = new RegExp(
  `[a-z]{2,8} (?=\\d{1,2}[a-z]?(?![a-z\\d.]))\\w+(?: ?${EDITION})?|[a-z\\d]+(?:[-./*‑][a-z\\d]+){0,6}(?: ?${EDITION}(?![a-z])|\\+(?!\\d)){0,2}`,
  "g",
);
/** A stop or a question's particle ends a clause, and a word that turns to something else begins one. */
const CLAUSE_END = /^(?:[,。?!;~…\n]|[吗么嘛呢啊呀吧哈]$)/;
const CLAUSE_START = /^(?:另外|顺便|对了|然后|[再还][要想问来买看])(?![了吗吧,]|$)/;

export const textOf = (terms: Term[]): string => terms.map(({ text }) => text).join("");

const REACH = 40;

/** The text of a term's clause before it and after it, as far as any rule reads. */
export function around(terms: Term[], term: Term): [before: string, after: string] {
  const place = terms.indexOf(term);
  const clause = terms
    .slice(Math.max(0, place - REACH), place + REACH)
    .filter((other) => other.clause === term.clause);
  const at = clause.indexOf(term);
  return [textOf(clause.slice(0, at)), textOf(clause.slice(at + 1))];
}

function degreeOf([, before = "", adjective = "", after = ""]: string[]): Term["degree"] {
  // 别太重 asks for the light ones, whatever was shown.
  if (/[不别]/.test(before)) return { adjective: `不${adjective}`, grade: "plain" };
  if (/[最越]/.test(before) || !(before || after)) return { adjective, grade: before ? "most" : "plain" };
  return { adjective, grade: /太|有点/.test(before) ? "too" : /号|档/.test(after) ? "step" : "more" };
}

/** Whatever must not be cut into words. An earlier kind of span wins over a later. */
async function findSpans(shop: Shop, text: string, vocabulary: Vocabulary, skus: Term["product"][]) {
  const spans: Span[] = [];
  let rest = text;
  const take = (span: Span): void => {
    if (rest.slice(span.start, span.end).includes("\0")) return;
    spans.push(span);
    rest = rest.slice(0, span.start) + "\0".repeat(span.end - span.start) + rest.slice(span.end);
  };
  type Read = (match: string[], start: number, end: number) => Partial<Term> | false | undefined;
  const scan = (pattern: RegExp, read: Read): void => {
    for (const match of [...rest.matchAll(pattern)]) {
      const [start, end] = [match.index, match.index + match[0].length];
      const term = read(match, start, end);
      if (term) take({ ...term, start, end });
    }
  };
  const isSpelled = (start: number, end: number): boolean =>
    !!vocabulary.mentioning(text.slice(start, end))[0];

  scan(/\uFFFC/g, () => ({ product: skus.shift() }));
  for (const { sku, ...place } of await findTitles(shop, rest)) take({ ...place, product: { sku } });
  const devices = await deviceIndex(shop);
  for (const mention of findDeviceMentions(devices, rest)) {
    const { match, start, end } = mention;
    // A code that the shop's own titles hold, and that is no listed device, is a product's model number.
    if (match.status !== "unlisted" || !isSpelled(start, end) || text.includes("我"))
      take({ start, end, device: presentable(mention) });
  }
  // A long model number may stand for a device without its brand or letter.
  scan(/(?<![a-z\d算])\d{4}(?![a-z\d元块以左])/g, ([digits]) => {
    const [device] = [...devices.brands.keys()].flatMap((brand) => [
      ...(devices.whole.get(brand + digits) ?? []),
    ]);
    return device && { device: { status: "found", name: device.name } };
  });
  if (vocabulary.namesAttribute("尺码"))
    scan(/(?<![a-z\d.])[2-4]\d(?=的|有|还|$)/g, ([size]) => ({ tag: "n", text: `${size}码` }));
  scan(new RegExp(SIZE, "g"), () => ({ tag: "n" }));
  for (const amount of readAmounts(rest)) {
    const { start, end, unit, money, sense, high } = amount;
    const isName =
      /^\p{Script=Han}{2}/u.test(rest.slice(end)) && isSpelled(start, end + (sense === "exact" ? 1 : 2));
    if (unit || money || !(isName || (sense === "exact" && high < 20))) take({ start, end, amount });
  }
  for (const [pattern, flag] of FLAGS) scan(pattern, () => ({ flag }));
  for (let start = 0; start < text.length; start++)
    for (let end = Math.min(text.length, start + LONGEST_BRAND); end > start + 1; end--)
      if (/^\P{ASCII}+$/u.test(text.slice(start, end)) && vocabulary.brands.has(text.slice(start, end)))
        take({ start, end, tag: "nz" });
  const edges = [0];
  for (const { word } of shop.db.segmenter.tag(rest)) edges.push((edges.at(-1) ?? 0) + word.length);
  scan(DEGREE, (match, start, end) => {
    const graded = match[1] || match[3];
    const apart = graded ? edges.includes(end) || !isSpelled(end - 1, end + 1) : edges.includes(start);
    return apart && (graded || /^(?:的|$|[,?\s])/.test(rest.slice(end)))
      ? { degree: degreeOf(match) }
      : false;
  });
  scan(CODE, () => ({ tag: "eng" }));
  return spans.sort((a, b) => a.start - b.start);
}

export async function readTerms(shop: Shop, message: string): Promise<Term[]> {
  const vocabulary = await vocabularyOf(shop);
  // Links and SKUs are looked up as typed, and stand in the text as one character each.
  let typed = message.normalize("NFKC").replace(/[\0\uFFFC]|\[\p{L}{1,5}\]|\.{2,}/gu, " ");
  const named = (await findCodes(shop, typed)).sort((a, b) => a.start - b.start);
  for (const { start, end } of named.toReversed())
    typed = `${typed.slice(0, start)}\uFFFC${typed.slice(end)}`;
  const text = (await inShopWords(shop, normalize(cutText(typed, LONGEST_MESSAGE))))
    // A model's number may be spoken, and 6+128 is two sizes of memory.
    .replace(
      /(?<=[a-z])[一二三四五六七八九十]{1,3}(?![百千万个套代点些下起样般直共件台款])|(?<!第)[一二三四](?=段)/g,
      (said) => `${parseNumber(said) ?? said}`,
    )
    .replace(/(?<![a-z\d])(\d{1,2})(?:gb?)? ?\+ ?(\d{2,4})(?:gb?)?/g, "$1gb+$2gb");

  const found: Partial<Term>[] = [];
  let at = 0;
  const addWords = (end: number): void => {
    // The dictionary would join 的 to the end of a name.
    const words = text
      .slice(at, end)
      .split(/(?<![别目真])(的)/)
      .flatMap(shop.db.segmenter.tag);
    found.push(...words.map(({ word, tag }) => ({ text: word, tag })));
  };
  for (const { start, end, ...term } of await findSpans(
    shop,
    text,
    vocabulary,
    named.map(({ sku }) => ({ sku })),
  )) {
    addWords(start);
    found.push({ text: text.slice(start, end), ...term });
    at = end;
  }
  addWords(text.length);

  let clause = 0;
  return found.map(({ text = "", tag = "x", ...term }, place) => {
    const [before, after] = [found[place - 1], textOf(found.slice(place + 1, place + 4) as Term[])];
    // People who speak their messages leave out the stops, but 我 after a noun still begins a sentence.
    const anew =
      /^(?:我|还有$)/.test(text) && /^(?:n|x|l|eng|u[jl]$)/.test(before?.tag ?? "x") && /^[^货]./.test(after);
    if (anew || CLAUSE_START.test(text + after)) clause++;
    const known = tag !== "x" && !!vocabulary.mentioning(text)[0];
    const placed = { ...term, text, tag, clause, known, brand: tag !== "x" && vocabulary.brands.has(text) };
    if (CLAUSE_END.test(text) || /^\P{ASCII} \P{ASCII}/u.test(`${before?.text?.at(-1)}${text}${after}`))
      clause++;
    return placed;
  });
}
