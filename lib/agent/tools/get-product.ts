import { z } from "zod";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { formatYuan } from "@/lib/shop/money";
import { clip } from "../context/shorten";
import { fitPhrase, productFacts, productPhrase } from "./describe-products";
import { type Finding, remark, shopTool } from "./tool";

const DESCRIPTION_CHARS = 400;

export const sku = z.string().min(1).max(500).describe("商品编码");

export const noSuchProduct = (): Finding => remark("没有找到这件商品，它可能已经下架。");

export const getProductTool = shopTool({
  name: "get_product",
  description: "查看一件商品的参数、规格和说明。",
  input: z.object({ sku }),
  toolset: "products",
  core: true,
  needs: ["products"],
  status: "正在查看商品…",
  async run(input, { shop, state }) {
    const product = await findProduct(shop, input.sku);
    const [card] = product ? await cardsFor(shop, [product.sku], state.device) : [];
    if (!product || !card) return noSuchProduct();
    const attributes = Object.entries(product.attributes)
      .slice(0, 12)
      .map(([name, value]) => [name, value.replaceAll("|", "、")]);
    const variants = card.variants?.map(
      (it) => `${it.label} ${formatYuan(it.priceCents)}${it.inStock ? "" : "（缺货）"}`,
    );
    return {
      facts: {
        ...productFacts(card),
        brand: product.brand ?? undefined,
        attributes: Object.fromEntries(attributes),
        description: product.description?.slice(0, DESCRIPTION_CHARS),
      },
      parts: [{ type: "data-products", id: `product-${card.sku}`, data: { products: [card] } }],
      sentence: [
        `${productPhrase(card)}${card.fit ? `，${fitPhrase(card.fit)}` : ""}。`,
        product.description && clip(product.description, 150),
        attributes.map(([name, value]) => `- ${name}：${value}`).join("\n"),
        variants && `可选规格：${variants.slice(0, 12).join("、")}。`,
      ]
        .filter(Boolean)
        .join("\n\n"),
      skus: [card.sku],
      state: { focus: card.sku, topic: "shopping" },
    };
  },
});
