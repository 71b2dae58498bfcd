import { findProducts } from "@/db/products";
import type { Measure, ProductQuery, SearchResult, Shop } from "../types";
import { searchProducts } from "./search-products";

/** How many of the best matches are measured. */
const POOL = 60;

const UNITS: Record<string, [base: string, factor: number]> = {
  kg: ["g", 1000],
  千克: ["g", 1000],
  公斤: ["g", 1000],
  斤: ["g", 500],
  克: ["g", 1],
  m: ["mm", 1000],
  米: ["mm", 1000],
  cm: ["mm", 10],
  厘米: ["mm", 10],
  毫米: ["mm", 1],
  l: ["ml", 1000],
  升: ["ml", 1000],
  毫升: ["ml", 1],
  瓦: ["w", 1],
  毫安: ["mah", 1],
};
const QUANTITY = `(\\d+(?:\\.\\d+)?)\\s*([a-z]+|${Object.keys(UNITS)
  .filter((unit) => !/\w/.test(unit))
  .join("|")})`;
const ATTRIBUTE = "(承重|重量|高度|长度|宽度|厚度|容量|功率|净含量)";
const BOUND = new RegExp(
  `${ATTRIBUTE}(?:要|在|得)?(至少|不低于|不少于|大于|超过|不超过|小于|低于)?${QUANTITY}(以上|以内|以下)?的?`,
  "i",
);
const DEGREE = new RegExp(
  `${ATTRIBUTE}?(?:[最更]([轻长短高矮大小])|([轻长短高矮大小])一?[点些]儿?)的?(?![端级清])`,
);
const IMPLIED: Record<string, string> = { 轻: "重量", 长: "长度", 短: "长度", 高: "高度", 矮: "高度" };

function amountOf(digits: string, written: string): NonNullable<Measure["bound"]> {
  const [unit, factor] = UNITS[written.toLowerCase()] ?? [written.toLowerCase(), 1];
  return { amount: Number(digits) * factor, unit };
}

/** A wish about a number in the attributes (轻一点的, 承重5kg以上), and the sentence without it. */
export function readMeasure(sentence: string): { measure?: Measure; rest: string } {
  const [bounded, named, before, digits = "", unit = "", after] = BOUND.exec(sentence) ?? [];
  if (bounded && named && (before || after)) {
    const direction = /不超过|小于|^低于|以[内下]/.test(before ?? after ?? "") ? "less" : "more";
    const said = bounded.replace(/的$/, "");
    return {
      measure: { attribute: named, direction, bound: amountOf(digits, unit), said },
      rest: sentence.replace(bounded, " "),
    };
  }
  const [graded, stated, most, rather] = DEGREE.exec(sentence) ?? [];
  const adjective = most ?? rather ?? "";
  const attribute = stated ?? IMPLIED[adjective];
  if (
    !graded ||
    !attribute ||
    /价|预算|性|质|档|[最更]高.?\d/.test(
      sentence.slice(Math.max(0, sentence.indexOf(graded) - 3), sentence.indexOf(graded) + 4),
    )
  )
    return { rest: sentence };
  const direction = "轻短矮小".includes(adjective) ? "less" : "more";
  const said = `${attribute}从${direction === "less" ? "小到大" : "大到小"}`;
  return { measure: { attribute, direction, said }, rest: sentence.replace(graded, " ") };
}

/** A search whose best matches are then filtered or ordered by a measure. Products that do not state it are left out. */
export async function searchByMeasure(
  shop: Shop,
  query: ProductQuery,
  { attribute, direction, bound, said }: Measure,
): Promise<SearchResult> {
  const { limit = POOL, offset = 0 } = query;
  const pool = await searchProducts(shop, { ...query, limit: POOL, offset: 0 });
  if (pool.miss) return pool;
  const records = await findProducts(
    shop.db,
    pool.products.map(({ sku }) => sku),
  );
  const sign = direction === "less" ? 1 : -1;
  const measured = pool.products
    .flatMap((card) => {
      const written = records.find(({ sku }) => sku === card.sku)?.attributes[attribute] ?? "";
      // Of a range such as 45–160cm, the end that carries the unit.
      const [, digits, unit] = new RegExp(QUANTITY, "i").exec(written) ?? [];
      return digits && unit
        ? { ...amountOf(digits, unit), card: { ...card, reason: `${attribute} ${written}` } }
        : [];
    })
    .sort((a, b) => sign * (a.amount - b.amount));
  const passing = bound
    ? measured
        .filter(({ amount, unit }) => unit === bound.unit && sign * (bound.amount - amount) >= 0)
        .reverse()
    : measured;
  if (passing[0])
    return {
      products: passing.slice(offset, offset + limit).map(({ card }) => card),
      hasMore: passing.length > offset + limit,
    };
  const miss = measured[0]
    ? { explanation: `没有找到${said}的商品。`, nearest: [measured[0].card] }
    : { explanation: `这些商品没有登记${attribute}，没法按它挑选。`, nearest: pool.products.slice(0, 3) };
  return { products: [], hasMore: false, miss: { condition: "attribute", ...miss } };
}
