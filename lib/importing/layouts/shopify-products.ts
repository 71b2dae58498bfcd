import type { Row } from "../table/types";
import { AS_ATTRIBUTE } from "../types";
import { centsIn, countIn } from "../values/numbers";
import { linkOnSite } from "./link-on-site";
import type { Layout, NativeRow } from "./types";

const NO_QUANTITIES =
  "Shopify 跟踪这些商品的库存，文件里却没有数量（有多个库存地点的店铺，导出时不带 Variant Inventory Qty）。已有的库存数不变，其余暂按缺货导入；请再导入一份有「商品编码」和「库存」两列的表格。";

/** For a variant that has no SKU. */
export const codeForVariant = (handle: string, values: string[]): string =>
  [handle, ...values].join("-").replace(/\s+/g, "-");

/** A product's first row describes it; each row with a price is a variant, and the rest only add pictures. */
export const shopifyProducts: Layout = {
  name: "Shopify 商品",
  kind: "products",
  signature: ["Handle|URL handle", "Variant Price|Variant SKU|Option1 Value"],
  translate(context) {
    const { table, pick, warn } = context;
    const sku = pick("商品编码", "Variant SKU", "SKU");
    const handle = pick("款式编码", "Handle", "URL handle");
    const title = pick("商品名称", "Title");
    const body = pick("描述", "Body (HTML)", "Description");
    const vendor = pick("品牌", "Vendor");
    const category = pick("分类", "Type", "Product Category");
    const tags = pick(AS_ATTRIBUTE, "Tags");
    const published = pick("上架状态", "Published", "Published on online store");
    const status = pick("上架状态", "Status");
    const price = pick("价格", "Variant Price", "Price");
    const compareAt = pick("促销价", "Variant Compare At Price", "Compare-at price");
    const quantity = pick("库存", "Variant Inventory Qty", "Inventory quantity");
    const tracker = pick(null, "Variant Inventory Tracker", "Inventory tracker");
    const policy = pick(null, "Variant Inventory Policy", "Continue selling when out of stock");
    const image = pick("图片", "Image Src", "Product image URL");
    const variantImage = pick("图片", "Variant Image", "Variant image URL");
    const options = [1, 2, 3].map((n) => ({
      name: pick(null, `Option${n} Name`),
      value: pick("规格", `Option${n} Value`),
    }));
    const link = linkOnSite(context);

    const sellsAhead = (row: Row) => /^(continue|true)$/i.test(policy(row) ?? "");
    const stockOf = (row: Row) => {
      const count = quantity(row);
      if (tracker(row) !== "") return sellsAhead(row) && countIn(count ?? "") <= 0 ? "" : count;
      if (count)
        warn("Shopify 没有跟踪这些商品的库存（Inventory Tracker 为空），因此按不限库存导入。", row.number);
      return "";
    };

    const firstRows = new Map<string | undefined, Row>();
    for (const row of table.rows)
      if (title(row) && !firstRows.has(handle(row))) firstRows.set(handle(row), row);

    const variants = table.rows.filter(
      (row) => price(row) || sku(row) || title(row) || options[0]?.value(row),
    );
    const rows = variants.map((row): NativeRow => {
      const first = firstRows.get(handle(row)) ?? row;
      const chosen = options
        .map(({ name, value }): [string, string] => [name(first) ?? "", value(row) ?? ""])
        .filter(([, value]) => value && value.toLowerCase() !== "default title");
      const values = chosen.map(([, value]) => value);
      const onSale = centsIn(compareAt(row) ?? "") > centsIn(price(row) ?? "");
      const hasOptions = options[0]?.value(row) !== undefined;
      const tagged = tags(first);
      const uncounted = Boolean(tracker(row)) && !quantity(row) && !sellsAhead(row);
      if (uncounted) warn(NO_QUANTITIES, row.number);
      return {
        number: row.number,
        uncounted,
        cells: {
          商品编码: sku(row) || (handle(row) && codeForVariant(handle(row) ?? "", values)),
          商品名称: title(first),
          价格: onSale ? compareAt(row) : price(row),
          促销价: onSale ? price(row) : compareAt(row) === undefined ? undefined : "",
          库存: uncounted ? undefined : stockOf(row),
          分类: category(first)?.split(">").at(-1)?.trim(),
          品牌: vendor(first),
          描述: body(first),
          图片: variantImage(row) || image(first),
          链接: link(`/products/${encodeURIComponent(handle(row) ?? "")}`),
          款式编码: hasOptions ? (values.length > 0 ? handle(row) : "") : undefined,
          规格: hasOptions ? values.join(" / ") : undefined,
          上架状态: /^(draft|archived|unlisted)$/i.test(status(first) ?? "")
            ? "下架"
            : published(first) || status(first),
        },
        attributes: [
          ...chosen.filter(([name]) => name && name !== "Title"),
          ...(tagged === undefined ? [] : [["标签", tagged] as [string, string]]),
        ],
      };
    });
    return { rows };
  },
};
