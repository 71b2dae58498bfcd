import { deviceIndex } from "../fit/device-index";
import { findDeviceMentions } from "../fit/device-mentions";
import { presentable } from "../fit/devices";
import { readBudget } from "../language/budget";
import type { DeviceMatch, ProductQuery, Shop } from "../types";
import { attributesIn, statesAttribute } from "./attributes";
import { keywordsOf } from "./keywords";
import { matchWords } from "./match-words";
import { titlesSpell } from "./titles-spell";

/** Stands where words were taken out, and parts what was on either side. */
const GAP = " , ";
const MOST_DEVICES = 8;
const SORTS = [
  [
    "cheapest",
    /最便宜|最低价|价[格钱]?最低|最实惠|最省钱|从低到高|便宜一?[点些]?的(?=\p{L}{2})|\bcheap(?:est)?\b/u,
  ],
  ["dearest", /最贵|最高价|价[格钱]?最高|最高端|从高到低|most expensive|\bdearest\b/],
] as const;
const IN_STOCK = /有?现货(?![吗么嘛没])|有货的|有库存的|只[看要]有货|\bin stock\b(?!\?)/;
const EXCLUSION =
  /(?<![要是])(?:不想?要|别要|不喜欢|不考虑|不需要|排除|除了|不是(?=[^,]+的)|(?<feature>不带|不含)|\bwithout |\bnot? (?=[a-z]))(?:带|含|有|那种)?(?<what>[^,.。;!?\s的]{1,12}?)(?:以外|之外|材质|做)?(?=$|[,.。;!?\s的了吧啊]|还有|有没有|有什么)/g;
const NOT_A_THING = /^(?:[了太这那很再你我]|超|紧|钱|脸|意思)|贵/;
const NOT_OWN = /(?:不是|[以之]前|原来|朋友|同事|别人)[用的是]{0,8}\s*$/;
/** 我的相机是 and the like, just before a device's name. */
const INTRODUCTION = /(?:我现?在?用?的?)?[^\s,我]{0,3}?(?:型号)?(?:用的)?是\s*$|\bmy\s+$/;

async function takeDevice(shop: Shop, text: string): Promise<{ rest: string; device: DeviceMatch | null }> {
  let rest = text;
  let device: DeviceMatch | null = null;
  for (const mention of findDeviceMentions(await deviceIndex(shop), text)
    .slice(-MOST_DEVICES)
    .reverse()) {
    const { match, start, end } = mention;
    const before = text.slice(0, start);
    // A code that the shop's own titles hold, and that is no listed device, is a product's model number.
    const model = text.slice(start, end).replace(/^\P{ASCII}+/u, "");
    if (match.status === "unlisted" && !/我|\bmy\b/.test(before) && (await titlesSpell(shop, model)))
      continue;
    if (!NOT_OWN.test(before) && !/^\s*(?:已经)?[卖出][了掉]/.test(text.slice(end)))
      device ??= presentable(mention);
    const from = Math.min(start, INTRODUCTION.exec(before)?.index ?? start);
    rest = rest.slice(0, from) + GAP.padEnd(end - from).slice(0, end - from) + rest.slice(end);
  }
  return { rest, device };
}

async function takeExclusions(shop: Shop, text: string): Promise<{ rest: string; exclude: string[] }> {
  let rest = text;
  const exclude: string[] = [];
  for (const match of text.matchAll(EXCLUSION)) {
    const { feature, what = "" } = match.groups ?? {};
    // 不含酒精 may be the very thing that a title advertises; with no 的 after it, where it ends is unclear.
    const open = feature && what.length > 3 && text.charAt(match.index + match[0].length) !== "的";
    if (NOT_A_THING.test(what) || open || (await titlesSpell(shop, match[0]))) continue;
    exclude.push(...what.split(/[和或、跟]者?/).filter(Boolean));
    rest = rest.replace(match[0], GAP);
  }
  return { rest, exclude };
}

/** Turns a colour, size or material into a filter, but only where the products in question record it. */
async function takeAttributes(
  shop: Shop,
  text: string,
  bare: boolean,
): Promise<Pick<ProductQuery, "text" | "attributes">> {
  const without = (values: string[]): string =>
    values
      .reduce(
        (rest, value) => rest.replace(new RegExp(`(?:有|要|是)?${value.replace(".", "\\.")}`), " "),
        text,
      )
      .replace(/\s+/g, " ")
      .trim();
  const said = Object.entries(attributesIn(text));
  if (said.length === 0) return { text };
  const thing = without(said.map(([, value]) => value));
  // In 玻璃杯 and 硅胶 alone, the material is the name.
  if (thing.length === 1 || (!thing && bare)) return { text };
  const words = await matchWords(shop, thing || text);
  const products =
    words?.leaders.filter((match) => words.accepts(match, true)).map(({ product }) => product) ?? [];
  const recorded = said.filter(
    ([name]) =>
      (!thing && !words) ||
      products.filter((product) => statesAttribute(product, name)).length * 2 > products.length,
  );
  if (recorded.length === 0) return { text };
  return { text: without(recorded.map(([, value]) => value)), attributes: Object.fromEntries(recorded) };
}

/** The conditions in a normalized sentence, and the words that are left to describe the product. */
export async function readConditions(
  shop: Shop,
  sentence: string,
): Promise<{ query: ProductQuery; device: DeviceMatch | null }> {
  const conditions: Omit<ProductQuery, "text"> = {};
  let { rest, device } = await takeDevice(shop, sentence);
  if (device && device.status !== "ambiguous")
    conditions.device = device.status === "found" ? device.name : device.said;

  const { said, ...prices } = readBudget(rest) ?? {};
  const following = said ? (/^\p{L}{2}/u.exec(rest.slice(rest.indexOf(said) + said.length))?.[0] ?? "") : "";
  // 100以内加减法 is a book.
  if (said && !(following && (await titlesSpell(shop, said + following)))) {
    Object.assign(conditions, prices);
    rest = rest.replace(said, GAP);
  }
  for (const [sort, pattern] of SORTS) {
    if (pattern.test(rest)) conditions.sort = sort;
    rest = rest.replace(pattern, GAP);
  }
  if (IN_STOCK.test(rest)) conditions.inStock = true;
  const excluded = await takeExclusions(shop, rest.replace(IN_STOCK, GAP).replace(/有?现货/, GAP));
  if (excluded.exclude.length > 0) conditions.exclude = excluded.exclude;

  const keywords = await keywordsOf(shop, excluded.rest);
  // Whatever fits a device is its 配件.
  const text = conditions.device && /^(?:配件|附件|周边|accessories)$/.test(keywords) ? "" : keywords;
  return {
    query: { ...conditions, ...(await takeAttributes(shop, text, text === sentence.trim())) },
    device,
  };
}
