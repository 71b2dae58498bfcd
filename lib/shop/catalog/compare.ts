import type { Product } from "@/db/schema/shop/records";
import { SHORT_VALUE } from "@/db/shop/search/terms";
import type { Comparison, FitVerdict } from "@/lib/protocol/parts";
import { formatYuan } from "../money";
import { payableOf } from "../promotions/pricing";
import type { Shop } from "../shop";
import { toCards } from "./cards";
import { findProduct } from "./find-product";

const MOST_COMPARED = 4;
const NOT_STATED = "—";
const VERDICTS: Record<FitVerdict, string> = {
  fits: "适配",
  conditional: "有条件适配",
  no: "不适配",
  unknown: "未确认",
};

/** A table of up to four products that marks where they differ. Null with fewer than two listed products. */
export async function compareProducts(
  shop: Shop,
  skus: string[],
  device?: string,
): Promise<Comparison | null> {
  const found = new Map<string, Product>();
  for (const sku of skus) {
    const product = found.size < MOST_COMPARED && (await findProduct(shop, sku));
    if (product) found.set(product.sku, product);
  }
  const products = [...found.values()];
  if (products.length < 2) return null;
  const cards = await toCards(shop, products, device);
  // Prose has no place in a table's cell.
  const attributes = new Set(
    products.flatMap((product) =>
      Object.entries(product.attributes).flatMap(([name, value]) =>
        value.length <= SHORT_VALUE ? name : [],
      ),
    ),
  );
  const table: [string, (string | null | undefined)[]][] = [
    ["价格", cards.map(({ priceCents }) => formatYuan(priceCents))],
    [
      "到手价",
      cards.some(({ promotions }) => promotions) ? cards.map((card) => formatYuan(payableOf(card))) : [],
    ],
    ["库存", cards.map(({ inStock }) => (inStock ? "有货" : "缺货"))],
    [`适配 ${device}`, cards.map(({ fit }) => fit && VERDICTS[fit.verdict])],
    ["品牌", products.map(({ brand }) => brand)],
    ["分类", products.map(({ category }) => category)],
    ["规格", products.map(({ variant }) => variant)],
    ...[...attributes].map((name): [string, (string | undefined)[]] => [
      name,
      products.map(({ attributes }) =>
        Object.hasOwn(attributes, name) ? attributes[name]?.replaceAll("|", "、") : undefined,
      ),
    ]),
    ["提供接口", products.map(({ provides }) => provides.toSorted().join("、"))],
    ["需要接口", products.map(({ requires }) => requires.toSorted().join(" 或 "))],
  ];
  const rows = table
    .filter(([, values]) => values.some(Boolean))
    .map(([label, stated]) => {
      const values = stated.map((value) => value || NOT_STATED);
      return { label, values, differs: new Set(values).size > 1 };
    });
  return { products: cards, rows };
}
