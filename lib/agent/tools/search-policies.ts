import { z } from "zod";
import type { DataPart } from "@/lib/protocol/parts";
import { clip } from "@/lib/protocol/text";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { LONGEST_PASSAGE } from "@/lib/shop/knowledge/passages";
import { wantsYesOrNo } from "@/lib/shop/knowledge/same-question";
import { type Excerpt, searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { topicsIn } from "@/lib/shop/knowledge/topics";
import { asksAnything } from "@/lib/shop/language/words";
import { subjectOf } from "../state";
import { shortName } from "./describe-products";
import { type Finding, remark, shopTool, TO_A_PERSON } from "./tool";

const MOST_POLICIES = 2;
const SOURCE_NAMES = { product: "商品资料", record: "商品资料", category: "店铺说明", shop: "店铺说明" };

/** The part that names an answer's sources, which the shopper can unfold. */
export function sourcesPart(excerpts: Excerpt[]): DataPart {
  const sources = excerpts.map(({ title, section, text }) => ({
    question: title,
    answer: text,
    ...(section && { section }),
  }));
  const once = new Map(sources.map((source) => [JSON.stringify(source), source]));
  return { type: "data-source", id: "source", data: { sources: [...once.values()] } };
}

export function showKnowledge(excerpts: Excerpt[]): Finding {
  const [first, second] = excerpts;
  if (!first) {
    return remark("店里的说明没有写到这一点，我不能替店家答复，您可以转人工确认。", {
      buttons: [TO_A_PERSON],
      happened: { type: "rule-given" },
    });
  }
  const { product, scope } = first;
  // A document's next best passage is given too, where both make no longer an answer than one may.
  const both = second?.title === first.title && second.product === product && `${first.text}\n${second.text}`;
  const text = both && both.length <= LONGEST_PASSAGE ? both : first.text;
  const policies = excerpts.map(({ title, section, text, product, match }) => ({
    question: [title, section].filter(Boolean).join(" · "),
    answer: text,
    onlyFor: product && `${shortName(product.title)}[${product.sku}]`,
    note: match === "exact" ? "店家为这个问题写的答案" : undefined,
  }));
  const source = `${SOURCE_NAMES[scope]}「${clip(first.title, 20)}」`;
  // An answer such as 正常的 is true of the owner's question, and perhaps not of one that only resembles it.
  const isBorrowed = topicsIn(first.title)[0]
    ? first.match !== "same" && wantsYesOrNo(first.title)
    : asksAnything(first.title);
  const lead =
    isBorrowed && first.match !== "exact" ? `店家对「${clip(first.title, 30)}」是这样答复的：` : "";
  return {
    facts: { policies },
    parts: [sourcesPart(excerpts)],
    sentence: `${product ? `「${shortName(product.title)}」：` : ""}${lead}${text}\n\n（来源：${source}）`,
    excerpts,
    happened: product ? { type: "looked-at", sku: product.sku } : { type: "rule-given" },
  };
}

export const searchPoliciesTool = shopTool({
  name: "search_policies",
  description: "查询店铺的发货、运费、发票、保修、退换货等规定，以及商品的说明书。",
  input: z.object({
    query: z.string().min(1).max(2000).describe("顾客的问题"),
    sku: z.string().max(500).optional().describe("问的是哪件商品"),
  }),
  toolset: "policies",
  core: true,
  needs: ["policies"],
  status: "正在查阅店铺说明…",
  async run({ query, sku }, { shop, state, atHand }) {
    const meant = sku || (atHand ? atHand[0]?.sku : subjectOf(state));
    const product = (meant && (await findProduct(shop, meant))) || undefined;
    return showKnowledge(await searchKnowledge(shop, query, { product, limit: MOST_POLICIES }));
  },
});
