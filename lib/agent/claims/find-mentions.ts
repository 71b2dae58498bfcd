import { parseNumber } from "@/lib/shop/language/numerals";
import { BLANK, blank, matchesOf, spanOf } from "./plain-text";
import type { Evidence, KnownProduct, Mention, Span, Thread } from "./types";

type Found = Omit<Mention, "role"> & { sure: boolean };

const ORDINAL =
  /第([一二三四五六七八九十\d])[款个件种](?!工作|月|问题|原因|方[法式案])|最后那?一[款个]|前者|后者/g;
const RIVAL_BEFORE = /(?:比起?|相比于?|相较于?|不如|不同于|不像)(?:这款|那款)?[「“"《【[]?$/;
const RIVAL_AFTER = /^[」”"》】\]]?(?:相比|比起来|一样|不同)/;
const ASIDE_BEFORE =
  /(?:[在到配装给带含接挂放]|配合|需要|加装|用于|兼容|支持|连同|固定)(?:上|了|有|一?[个款只根块]|这款|您的|任何)?[「“"《【[]?$/;
const CUE_BEFORE =
  /(?:^|[^\p{L}\d]|推荐您?|[这那一][款个只种]|[而但是的选买和与或]|不过|其中|至于|另外|看看|考虑)$/u;
const NAMES_A_MODEL =
  /^(?:[款版]|的?[这那][款个]|的(?:$|[是要卖才只就话更¥\d]|价格|售价|目前|现在|暂时|[有没缺]货))/;

const isWordCharacter = (character = ""): boolean => /[a-z\d]/.test(character);

function findExact(text: string, products: KnownProduct[]): Found[] {
  const found: Found[] = [];
  for (const product of products) {
    for (const name of [...product.names, ...product.codes]) {
      const isCode = product.codes.includes(name);
      // A short SKU made of digits cannot be told from a price.
      if (name.length < 2 || (isCode && /^\d{1,5}$/.test(name))) continue;
      for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + 1)) {
        const end = start + name.length;
        if (isCode && (isWordCharacter(text[start - 1]) || /^-?[a-z\d]/.test(text.slice(end)))) continue;
        const sku = product.variants.find((variant) => variant.sku.toLowerCase() === name)?.sku;
        const twin = found.find((other) => other.start === start && other.end === end);
        if (twin) twin.products.push(product);
        else found.push({ start, end, products: [product], exact: true, sure: true, sku });
      }
    }
  }
  return found.filter(
    (inner) =>
      !found.some((outer) => outer !== inner && outer.start <= inner.start && inner.end <= outer.end),
  );
}

/** The longest run from `start` that is part of some product's name, ending at the end of a word. */
function longestRun(
  text: string,
  start: number,
  products: KnownProduct[],
): (Span & { products: KnownProduct[] }) | null {
  let longest = null;
  let left = products;
  for (let end = start + 2; end <= text.length; end++) {
    const run = text.slice(start, end);
    left = left.filter(
      ({ names, category }) => category?.includes(run) || names.some((name) => name.includes(run)),
    );
    if (left.length === 0) break;
    const midWord = isWordCharacter(text[end - 1]) && isWordCharacter(text[end]);
    if (!midWord && /\p{L}/u.test(run) && /[\p{L}\d]$/u.test(run)) longest = { start, end, products: left };
  }
  return longest;
}

/** Parts of titles. Neighbouring parts (半包的兔笼) narrow each other down. */
function findPartial(text: string, { products, namePairs }: Evidence): Found[] {
  const found: Found[] = [];
  for (let at = 0; at < text.length - 1; at++) {
    if (
      !namePairs.has(text.slice(at, at + 2)) ||
      (isWordCharacter(text[at - 1]) && isWordCharacter(text[at]))
    )
      continue;
    const run = longestRun(text, at, products);
    if (!run) continue;
    at = run.end - 1;
    const last = found.at(-1);
    const shared = last?.products.filter((product) => run.products.includes(product)) ?? [];
    if (
      last &&
      !last.sure &&
      shared.length > 0 &&
      /^[^和与或比跟、,□]{0,2}$/.test(text.slice(last.end, run.start))
    ) {
      found.pop();
      Object.assign(run, { start: last.start, products: shared });
    }
    const words = text.slice(run.start, run.end);
    const sure = run.products.some(({ heads }) => heads.some((head) => words.includes(head)));
    found.push({ ...run, exact: false, sure });
  }
  return found.map((run) => {
    const after = text.slice(run.end);
    const words = text.slice(run.start, run.end);
    const standsFirst = /(?:^|[^\p{L}\d]|[而比和选]|推荐)$/u.test(text.slice(0, run.start));
    const singledOut =
      /\p{Script=Han}/u.test(words) &&
      standsFirst &&
      (words.length >= 4 || /^(?:[:¥\d(]|是|卖|售价|只要|要\d|便宜|贵|比|[有没缺]货)/.test(after));
    return {
      ...run,
      sure: run.sure || (run.products.length === 1 && (singledOut || NAMES_A_MODEL.test(after))),
    };
  });
}

function findOrdinals(text: string, { shown }: Evidence, { listed, named }: Thread): Found[] {
  const row = listed.size > 1 ? [...listed.values()] : shown.map((product) => [product]);
  return matchesOf(text, ORDINAL).flatMap((match) => {
    const pair = named.length >= 2 ? named.slice(-2).map((product) => [product]) : row;
    const products = match[1]
      ? row[(parseNumber(match[1]) ?? 0) - 1]
      : (match[0].endsWith("者") ? pair : row).at(match[0] === "前者" ? 0 : -1);
    return products ? [{ ...spanOf(match), products, exact: false, sure: true }] : [];
  });
}

function roleOf(text: string, { start, end, sure, exact, products }: Found): Mention["role"] {
  if (!sure) return "hint";
  const before = text.slice(0, start);
  if (RIVAL_BEFORE.test(before) || RIVAL_AFTER.test(text.slice(end))) return "rival";
  if (ASIDE_BEFORE.test(before)) return "aside";
  const onlyANoun = !exact && (products.length > 1 || end - start <= 3);
  return onlyANoun && !CUE_BEFORE.test(before) && !before.endsWith(BLANK) ? "aside" : "subject";
}

/** Where plain text speaks of a known product: by SKU, title, part of a title or place in the row. */
export function findMentions(text: string, evidence: Evidence, thread: Thread): Mention[] {
  const exact = findExact(text, evidence.products);
  const rest = blank(text, exact);
  return [...exact, ...findPartial(rest, evidence), ...findOrdinals(rest, evidence, thread)]
    .sort((a, b) => a.start - b.start)
    .map(({ sure, ...found }) => ({ ...found, role: roleOf(text, { sure, ...found }) }));
}
