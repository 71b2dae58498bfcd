import { z } from "zod";
import { searchPolicies } from "@/lib/shop/policies/search-policies";
import type { Policy } from "@/lib/shop/types";
import { type Finding, remark, shopTool, TO_A_PERSON } from "./tool";

export const MOST_POLICIES = 2;

export function showPolicies(policies: Policy[]): Finding {
  const sources = policies.map(({ question, answer }) => ({ question, answer }));
  const [first] = sources;
  if (!first) {
    return remark("店里的说明没有写到这一点，我不能替店家答复，您可以转人工确认。", {
      buttons: [TO_A_PERSON],
      happened: { type: "rule-given" },
    });
  }
  return {
    facts: { policies: sources },
    parts: [{ type: "data-source", id: "source", data: { sources } }],
    sentence: `${first.answer}\n\n（来源：店铺说明「${first.question}」）`,
    happened: { type: "rule-given" },
  };
}

export const searchPoliciesTool = shopTool({
  name: "search_policies",
  description: "查询店铺的发货、运费、发票、保修、退换货等规定。",
  input: z.object({ query: z.string().min(1).max(2000).describe("顾客的问题") }),
  toolset: "policies",
  core: true,
  needs: ["policies"],
  status: "正在查阅店铺说明…",
  run: async ({ query }, { shop }) => showPolicies(await searchPolicies(shop, query, MOST_POLICIES)),
});
