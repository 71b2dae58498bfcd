import { normalize } from "@/lib/shop/language/normalize";
import { FILLER } from "@/lib/shop/language/talk";
import { searchPolicies } from "@/lib/shop/policies/search-policies";
import { MOST_POLICIES, searchPoliciesTool, showPolicies } from "../tools/search-policies";
import type { Plan, Reading } from "./plan";

function sharesWords(text: string, heading: string): boolean {
  const words = heading.replace(FILLER, " ").matchAll(/(?=(\p{Script=Han}{2}))|\b([a-z]{3,})/gu);
  return [...words].some(([, pair, word]) => text.includes(pair ?? word ?? ""));
}

/** The policies that answer the message; nothing when none does. `byHeading` also asks for a word of the heading. */
export async function planPolicies(
  { context, text, can }: Reading,
  { byHeading = false } = {},
): Promise<Plan> {
  const found = can(searchPoliciesTool) ? await searchPolicies(context.shop, text, MOST_POLICIES) : [];
  const policies = byHeading ? found.filter(({ question }) => sharesWords(text, normalize(question))) : found;
  return policies[0]
    ? [{ tool: searchPoliciesTool, input: { query: text }, run: async () => showPolicies(policies) }]
    : [];
}
