import { z } from "zod";
import { withoutShortcodes } from "../../layouts/woocommerce-products";
import { plainText } from "../../values/texts";
import { joined } from "../pulled";
import type { Pulled } from "../types";
import { listOf, moment, text } from "./values";

/** WordPress stores names with their entities. */
const words = text.transform(plainText);

const goods = z.object({
  id: z.int(),
  status: z.string(),
  sku: text,
  description: text,
  regular_price: z.union([z.string(), z.number(), z.null()]).transform((price) => String(price ?? "")),
  sale_price: text,
  date_on_sale_from_gmt: moment,
  date_on_sale_to_gmt: moment,
  manage_stock: z.union([z.boolean(), z.literal("parent")]).optional(),
  stock_quantity: z.coerce.number().nullish(),
  stock_status: text,
  backorders: text,
});

const variation = goods.extend({
  image: z.object({ src: text }).nullish().catch(null),
  attributes: listOf(z.object({ name: words, option: words })),
});

export const productSchema = goods.extend({
  name: words,
  type: text,
  permalink: text,
  external_url: text,
  catalog_visibility: text,
  post_password: text,
  short_description: text,
  categories: listOf(z.object({ name: words, slug: text })).catch([]),
  brands: listOf(z.object({ name: words })).catch([]),
  images: listOf(z.object({ src: text })).catch([]),
  attributes: listOf(z.object({ name: words, visible: z.boolean().optional(), options: listOf(words) })),
  /** The API gives ids here, which the feed replaces with the records. */
  variations: listOf(variation),
});

export const PRODUCT_FIELDS = [
  ...Object.keys(productSchema.shape),
  "date_on_sale_from",
  "date_on_sale_to",
].join();

function stockOf({ manage_stock, stock_quantity, stock_status, backorders }: z.infer<typeof goods>): string {
  if (stock_status === "outofstock") return "0";
  const count = Math.floor(stock_quantity ?? 0);
  return !manage_stock || (count <= 0 && (stock_status === "onbackorder" || /yes|notify/.test(backorders)))
    ? ""
    : `${count}`;
}

/** A variable product is only a parent. The codes are those that an import of WooCommerce's own export gives. */
export function productRows(parent: z.infer<typeof productSchema>): Pulled["rows"] {
  const isHidden =
    parent.status !== "publish" || parent.catalog_visibility === "hidden" || parent.post_password;
  if (isHidden || parent.type === "grouped") return [];
  const isVariable = parent.type.includes("variable") || !!parent.variations[0];
  const code = parent.sku || `${parent.id}`;
  const shared = parent.attributes
    .filter(({ visible }) => visible !== false)
    .map(({ name, options }): [string, string] => [name, options.join(", ")]);
  const sold = isVariable ? parent.variations : [{ ...parent, image: null, attributes: [] }];

  return sold
    .filter(({ status, regular_price }) => status === "publish" && regular_price !== "")
    .map((one) => {
      const onSale = one.sale_price !== "" && Number(one.sale_price) < Number(one.regular_price);
      const texts = [parent.short_description, parent.description, one.description];
      return {
        cells: {
          // A variation with no SKU of its own reports its parent's.
          商品编码: isVariable ? (one.sku !== parent.sku && one.sku) || `${one.id}` : code,
          商品名称: parent.name,
          价格: one.regular_price,
          促销价: onSale ? one.sale_price : "",
          促销开始: onSale ? one.date_on_sale_from_gmt : "",
          促销结束: onSale ? one.date_on_sale_to_gmt : "",
          库存: stockOf(one),
          分类: parent.categories.find(({ slug }) => slug !== "uncategorized")?.name ?? "",
          品牌: parent.brands[0]?.name ?? "",
          描述: joined(
            texts.map((each) => withoutShortcodes(each).trim()),
            "\n",
          ),
          图片: one.image?.src || (parent.images[0]?.src ?? ""),
          链接: parent.external_url || parent.permalink,
          款式编码: isVariable ? code : "",
          规格: one.attributes.map(({ option }) => option).join(" / "),
          上架状态: "上架",
          平台商品ID: `${one.id}`,
        },
        attributes: [
          ...shared,
          ...one.attributes.map(({ name, option }): [string, string] => [name, option]),
        ],
      };
    });
}
