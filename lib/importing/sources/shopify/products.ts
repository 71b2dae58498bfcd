import { z } from "zod";
import { codeForVariant } from "../../layouts/shopify-products";
import type { Pulled } from "../types";
import { nodesOf, text } from "./values";

const picture = z
  .object({ preview: z.object({ image: z.object({ url: text }).nullish() }).nullish() })
  .nullish()
  .transform((media) => media?.preview?.image?.url ?? "");

export const stockSchema = z.object({
  legacyResourceId: z.string(),
  /** Over all locations. */
  inventoryQuantity: z.number().nullish(),
  inventoryPolicy: text,
  inventoryItem: z.object({ tracked: z.boolean() }),
});

export const productSchema = z.object({
  title: text,
  handle: text,
  descriptionHtml: text,
  vendor: text,
  productType: text,
  category: z.object({ name: text }).nullish(),
  tags: z.array(z.string()),
  status: z.string(),
  publishedAt: text,
  onlineStoreUrl: text,
  featuredMedia: picture,
  parts: z.array(
    stockSchema.extend({
      sku: text,
      price: z.string(),
      compareAtPrice: text,
      selectedOptions: z.array(z.object({ name: text, value: text })),
      media: nodesOf(picture),
    }),
  ),
});

export function stockOf({
  inventoryQuantity,
  inventoryPolicy,
  inventoryItem,
}: z.infer<typeof stockSchema>): string {
  const count = Math.max(0, inventoryQuantity ?? 0);
  return !inventoryItem.tracked || (count === 0 && inventoryPolicy === "CONTINUE") ? "" : `${count}`;
}

/** The codes are those that an import of Shopify's own export gives. */
export function productRows(product: z.infer<typeof productSchema>, site: string): Pulled["rows"] {
  const { handle, tags } = product;
  if (product.status !== "ACTIVE" || !product.publishedAt) return [];
  return product.parts.map((variant) => {
    const options = variant.selectedOptions.filter(({ value }) => value !== "Default Title");
    const values = options.map(({ value }) => value);
    const onSale = Number(variant.compareAtPrice) > Number(variant.price);
    return {
      cells: {
        商品编码: variant.sku || codeForVariant(handle, values),
        商品名称: product.title,
        价格: onSale ? variant.compareAtPrice : variant.price,
        促销价: onSale ? variant.price : "",
        促销开始: "",
        促销结束: "",
        库存: stockOf(variant),
        分类: product.productType || (product.category?.name.replace(/^Uncategorized$/, "") ?? ""),
        品牌: product.vendor,
        描述: product.descriptionHtml,
        图片: variant.media[0] || product.featuredMedia,
        // A store behind a password gives no address.
        链接: product.onlineStoreUrl || `${site}/products/${encodeURIComponent(handle)}`,
        款式编码: values[0] ? handle : "",
        规格: values.join(" / "),
        上架状态: "上架",
        平台商品ID: variant.legacyResourceId,
      },
      attributes: [
        ...options
          .filter(({ name }) => name !== "Title")
          .map(({ name, value }): [string, string] => [name, value]),
        ["标签", tags.join(", ")],
      ],
    };
  });
}
