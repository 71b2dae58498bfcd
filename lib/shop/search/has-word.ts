// Whether a product has a word that the shopper asked for or ruled out. Words are normalized.

import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { textOf } from "./product-text";

export const HUE = "[黑白灰红橙黄绿青蓝紫粉棕金银]";
export const COLOUR = new RegExp(`[深浅]?${HUE}颜?色`);
export const SIZE =
  /(?<![a-z\d])(?:(?:x{0,3}[sl]|m|[2-6]xl|\d{2,3}(?:\.5)?)\s?码|x{1,3}l(?![a-z\d])|[sml]号)|均码/;
/** What makes a model's name another model's. */
export const EDITION = "(?:pro|plus|max|ultra|mini|lite|play|青春版)";
const NEGATED = /(?:不含|不带|不支持|没有|[无非免不])$/;

export const isColour = (word: string): boolean =>
  word.length <= 3 && /[^配显特成彩双变]色$/.test(word) && word !== "颜色";
export const isSize = (word: string): boolean => SIZE.exec(word)?.[0] === word;
export const isModel = (word: string): boolean =>
  /\d/.test(word) && !isSize(word) && !/^\d\P{ASCII}$/u.test(word);

/** The forms in which a record may write it: 黑色 is found in 曜石黑, L码 as L, and 纯棉 as 全棉. */
export function formsOf(word: string): string[] {
  if (isColour(word) || isSize(word)) return [word.replace(/(?<=粉)红色|(?<=[^均])[\s颜]?[色码号]$/, "")];
  return /^[纯全].$/.test(word) ? [`纯${word[1]}`, `全${word[1]}`] : [word];
}

/** Neither letters nor digits, near enough. With \p{L} between all its letters, a pattern takes a third of a second to compile. */
const GAP = "[^a-z\\d\\u00d8-\\u1fff\\u3041-\\u30fa\\u3400-\\ud7a3]{0,2}";

/** A code however it is spaced, and no longer one that begins or ends with it. A brand's other name may intrude. */
function codePattern(code: string): RegExp {
  const pieces = code.replaceAll("+", "plus").match(/plus|\d+|\p{L}/gu) ?? [];
  const body = pieces.map((piece, at) => {
    if (piece === "plus") return "[\\s-]?(?:plus|\\+)";
    const afterName = /\P{ASCII}/u.test(pieces[at - 1] ?? "") && /^\d/.test(piece);
    return (at === 0 ? "" : afterName ? "(?:[\\s(]{1,2}[a-z]{2,10}[\\s)]{1,2}|\\s?)" : GAP) + piece;
  });
  const start = /^\d{4}/.test(code)
    ? "(?<![\\d.])"
    : /^\d/.test(code)
      ? "(?<![a-z\\d.])"
      : /^[a-z]/.test(code)
        ? "(?<![a-z])"
        : "";
  const end = /\d/.test(code) ? `(?![a-z\\d]|\\.\\d|\\+(?!\\s?\\d)|\\s?${EDITION}(?![a-z]))` : "(?![a-z])";
  return new RegExp(start + body.join("") + (/[a-z\d+]$/.test(code) ? end : ""), "u");
}

/** A title may list every colour on offer, so it speaks only where the product has no value of its own. */
function choiceText(product: Product, column: RegExp): string {
  const stated = Object.entries(product.attributes).flatMap(([name, value]) =>
    column.test(name) ? value : [],
  );
  const own = [...stated, product.variant ?? ""].join("\n");
  return normalize(
    stated[0] || (product.variant && (column.test("尺码") || COLOUR.test(own)))
      ? own
      : `${own}\n${product.title}`,
  );
}

const affirms = (text: string, word: string): boolean =>
  text
    .split(word)
    .slice(0, -1)
    .some((before) => !NEGATED.test(before));

/** A test for one word. With `inProse`, the whole description counts too. 不含酒精 does not have 酒精. */
export function wordTest(word: string, inProse = false): (product: Product) => boolean {
  const forms = formsOf(word);
  const [bare = word] = forms;
  if (isColour(word)) return (product) => choiceText(product, /色|colou?r/i).includes(bare);
  if (isSize(word))
    return (product) =>
      choiceText(product, /码|size/i)
        .split(/[^a-z\d.均码]+|(?<!均)码/)
        .includes(bare);
  // People leave out the middle of a name of three characters.
  const shortened =
    inProse && /^\p{Script=Han}{2}$/u.test(word) ? new RegExp([...word].join("\\p{Script=Han}"), "u") : null;
  const pattern = /[a-z\d]/.test(word) ? codePattern(word) : undefined;
  return (product) => {
    const { name, attributes } = textOf(product);
    const prose = inProse && !isModel(word) ? normalize(product.description ?? "") : "";
    const text = `${name}\n${attributes}\n${prose}`;
    if (pattern) return pattern.test(text);
    return forms.some((form) => affirms(text, form)) || !!shortened?.test(name);
  };
}

/** A brand is looked for in the name alone: an attribute may name the maker of a part. */
export const hasBrand = (product: Product, brand: string): boolean =>
  textOf(product).name.includes(brand) || normalize(product.attributes.品牌 ?? "").includes(brand);
