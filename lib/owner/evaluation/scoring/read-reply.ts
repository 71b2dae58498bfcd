import type { ChatMessage } from "@/lib/protocol/messages";
import type { DataParts, FitCard, ProductCard } from "@/lib/protocol/parts";

/** Basic mode's note about itself is no part of the answer, and its 没有 would pass for a refusal. */
const BASIC_NOTE = /（当前为基础模式[^）]*）/;

/** A reply as the shopper saw it. */
export interface Reply {
  written: string;
  /** `written` in the form that patterns are matched against. */
  text: string;
  /** Every product card, wherever it stands. */
  cards: ProductCard[];
  /** The cards of product rows, comparisons and kits, in the order shown, without a kit's optional extras. */
  mainCards: ProductCard[];
  /** The cards put forward as meeting the request: no near misses, comparisons or optional extras. */
  offered: ProductCard[];
  verdicts: Pick<FitCard, "sku" | "device" | "verdict">[];
  parts<Name extends keyof DataParts>(name: Name): DataParts[Name][];
}

/** Lower case and half width, without emphasis, thousands separators or spaces beside Chinese. */
export function plainForm(text: string): string {
  return text
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<!\d)\*|\*(?!\d)|[`'’]/g, "")
    .replace(/ +(?=\p{Script=Han})|(?<=\p{Script=Han}) +/gu, "")
    .trim();
}

/** A pattern's escapes, classes and counts, whose digits are no numbers, and then its numbers. */
const PATTERN_PIECE =
  /\\u[\da-f]{4}|\\x[\da-f]{2}|\\.|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\(\?<\w+>|(\d+(?:\\?\.\d+)?)/gi;
/** Where a pattern spells more of the same number before or after its digits, as `1[0-9]` does. */
const DIGITS_BEFORE = /(\d|\\d|\\\.|\d\])([?*+]|\{[\d,]+\})?$/;
const DIGITS_AFTER = /^([?*+{]|(\((\?:)?)?(\\d|\\\.|\[\d))/;

/** Matches a case's pattern. A number in it matches only that whole number: 99 is not found in 199. */
export function matches(text: string, written: string): boolean {
  // Replies have lost their thousands separators, so a pattern that allows for one loses it too.
  const pattern = written.replace(/(?<=\d),\?(?=\d{3}|\[|\\d)/g, "");
  const bounded = pattern.replace(PATTERN_PIECE, (piece: string, number: string | undefined, at: number) => {
    if (!number) return piece;
    const start = DIGITS_BEFORE.test(pattern.slice(0, at)) ? "" : String.raw`(?<!\d\.?)`;
    const further = number.includes(".") ? String.raw`(?!\d*[1-9])` : String.raw`(?!\.\d*[1-9]|\d)`;
    const end = DIGITS_AFTER.test(pattern.slice(at + piece.length)) ? "" : further;
    return start + number.replace(/\\?\./, "\\.") + end;
  });
  return new RegExp(bounded, "i").test(text);
}

export const skusOf = (cards: ProductCard[]): string[] =>
  cards.flatMap(({ sku, variants = [] }) => [sku, ...variants.map((variant) => variant.sku)]);

export function readReply(message: ChatMessage): Reply {
  const parts = <Name extends keyof DataParts>(name: Name): DataParts[Name][] =>
    message.parts.flatMap((part) =>
      part.type === `data-${name}` && "data" in part ? [part.data as DataParts[Name]] : [],
    );
  const written = message.parts
    .flatMap((part) => (part.type === "text" ? part.text : []))
    .join("\n")
    .replace(BASIC_NOTE, "")
    .trim();
  const kitItems = parts("kit").flatMap(({ items }) => items);
  const cards = [
    ...[...parts("products"), ...parts("compare")].flatMap(({ products }) => products),
    ...kitItems,
    ...parts("kit").flatMap(({ extras }) => extras),
  ];
  return {
    written,
    text: plainForm(written),
    cards,
    mainCards: message.parts.flatMap((part) => {
      if (part.type === "data-products" || part.type === "data-compare") return part.data.products;
      return part.type === "data-kit" ? part.data.items : [];
    }),
    offered: [...parts("products").flatMap((row) => (row.nearest ? [] : row.products)), ...kitItems],
    verdicts: [...parts("fit"), ...cards.flatMap(({ sku, fit }) => (fit ? { sku, ...fit } : []))],
    parts,
  };
}

/** The goods of a reply's quotes, and what they offer to reach a promotion. */
export const quotedSkus = (reply: Reply): string[] =>
  reply
    .parts("quote")
    .flatMap(({ lines, topUp }) => [...lines, topUp?.add?.line ?? []].flat().map(({ sku }) => sku));
