import { z } from "zod";
import type { Product } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { clip } from "@/lib/protocol/text";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { answersIn, passagesOf, QUOTES_A_PRICE } from "@/lib/shop/catalog/passages";
import type { Shop } from "@/lib/shop/shop";
import { fitPhrase, productFacts, productPhrase, recordFacts } from "./describe-products";
import { type Finding, remark, type ShopContext, shopTool } from "./tool";

const RECORD_CHARS = 3000;
const LINE_CHARS = 120;
/** A second line is given if it answers nearly as well as the first. */
const NEAR_BEST = 0.8;

export const sku = z.string().min(1).max(500).describe("商品编码");

export const noSuchProduct = (): Finding =>
  remark("没有找到这件商品，它可能已经下架。", { happened: { type: "not-found" } });

/** The one or two lines of a record that answer a question, in the record's own words. */
export function answeringLines({ db }: Shop, product: Product, question: string): string[] {
  const [answers = [], ...ofParts] = [question, ...question.split(/[和、]/)].map((part) =>
    answersIn(db.segmenter, product, normalize(part)).filter(({ text }) => !QUOTES_A_PRICE.test(text)),
  );
  const near = answers.filter(({ score }) => score >= (answers[0]?.score ?? 0) * NEAR_BEST);
  return [
    ...new Map(
      [...ofParts.flatMap(([best]) => (best?.pointed ? best : [])), ...near].map((line) => [line.text, line]),
    ).values(),
  ]
    .slice(0, 2)
    .map(
      ({ heading, text, whole }) =>
        `${whole ? `${heading}：` : ""}${clip(text, LINE_CHARS).replace(/[。；]$/, "")}。`,
    );
}

/** A few lines to introduce it. The description may quote a price that is no longer true, so such lines are passed over. */
function introduction(product: Product): string[] {
  const passages = passagesOf(product).filter(({ text }) => !/\d\s?元/.test(text));
  const specifications = passages.filter(({ whole }) => whole).slice(0, 6);
  return [
    ...passages.flatMap(({ text, whole }) => (whole ? [] : clip(text, LINE_CHARS))).slice(0, 2),
    specifications.map(({ heading, text }) => `\n- ${heading}：${text}`).join(""),
  ];
}

export async function showProduct(
  { shop, state, question }: ShopContext,
  product: Product,
  { about, chars = RECORD_CHARS }: { about?: string; chars?: number } = {},
): Promise<Finding> {
  const [card] = await cardsFor(shop, [product.sku], state.device);
  if (!card) return noSuchProduct();
  const lines = about === undefined ? introduction(product) : answeringLines(shop, product, about);
  return {
    facts: {
      ...productFacts({ ...card, reason: undefined }),
      provides: product.provides[0] && product.provides,
      requires: product.requires[0] && product.requires,
      ...recordFacts(shop, product, { question: about ?? question, chars }),
    },
    parts: [{ type: "data-products", data: { products: [card] } }],
    sentence:
      `${productPhrase(card)}${card.fit ? `，${fitPhrase(card.fit)}` : ""}。\n\n${lines.join("")}`.trim(),
    skus: [card.sku],
    happened: { type: "looked-at", sku: card.sku },
  };
}

export const getProductTool = shopTool({
  name: "get_product",
  description: "查看一件商品的参数、规格和说明。",
  input: z.object({ sku, about: z.string().max(200).optional().describe("想了解哪方面") }),
  toolset: "products",
  core: true,
  needs: ["products"],
  status: "正在查看商品…",
  async run({ sku, about }, context) {
    const product = await findProduct(context.shop, sku);
    return product ? showProduct(context, product, { about }) : noSuchProduct();
  },
});
