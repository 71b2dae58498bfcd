import { z } from "zod";
import { compareProducts } from "@/lib/shop/catalog/compare";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { productFacts, recordFacts, shortName } from "./describe-products";
import { sku } from "./get-product";
import { remark, shopTool } from "./tool";

const RECORD_CHARS = 300;

export const compareProductsTool = shopTool({
  name: "compare_products",
  description: "对比 2 到 4 件商品的差别。",
  input: z.object({ skus: z.array(sku.describe("")).min(2).max(4).describe("2 到 4 个商品编码") }),
  toolset: "products",
  needs: ["products"],
  status: "正在对比商品…",
  async run(input, { shop, state, question }) {
    const found = await Promise.all(input.skus.map((each) => findProduct(shop, each)));
    const comparison = await compareProducts(
      shop,
      found.flatMap((product) => product?.sku ?? []),
      state.device,
    );
    if (!comparison) return remark("对比需要至少两件在售的商品，请告诉我想比较哪几件。");
    const differing = comparison.rows.filter(({ differs }) => differs);
    const recordOf = (sku: string) => found.find((product) => product?.sku === sku);
    const skus = comparison.products.map((product) => product.sku);
    return {
      facts: {
        products: comparison.products.map((card) => ({
          ...productFacts({ ...card, variants: undefined, reason: undefined }),
          ...recordFacts(shop, recordOf(card.sku), { question, chars: RECORD_CHARS, proseOnly: true }),
        })),
        differences: Object.fromEntries(differing.map(({ label, values }) => [label, values])),
      },
      parts: [{ type: "data-compare", id: "compare", data: comparison }],
      sentence: `${comparison.products.map(({ title }) => `「${shortName(title)}」`).join("和")}${
        differing[0]
          ? `的主要差别：\n\n${differing
              .slice(0, 8)
              .map(({ label, values }) => `- ${label}：${values.join(" / ")}`)
              .join("\n")}`
          : "登记的参数没有差别。"
      }`,
      skus,
      happened: { type: "shown", skus },
    };
  },
});
