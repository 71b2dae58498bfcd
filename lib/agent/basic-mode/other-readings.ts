// What basic mode offers as buttons beside its answer, in case that was not what was meant.

import type { Button } from "@/db/schema/chat/conversation-state";
import { asksAnything } from "@/lib/shop/language/words";
import { findMatches } from "@/lib/shop/search/find-matches";
import { searchLike } from "@/lib/shop/search/search-like";
import { vocabularyOf } from "@/lib/shop/search/vocabulary";
import type { Ledger } from "../ledger";
import { calling, TO_A_PERSON } from "../tools/tool";
import type { Deciding } from "./clauses";

const LONGEST_BUTTON = 24;

const isUnsure = ({ findings }: Ledger): boolean =>
  findings.some(({ buttons }) => buttons?.includes(TO_A_PERSON));

/** Knowledge that may be what was meant is offered as a question to tap, and not given as the answer. */
function relatedQuestions({ ledger, found, clauses }: Deciding): Button[] {
  if (ledger.findings.some(({ excerpts, action }) => excerpts || action)) return [];
  const buttons = found.whole.flatMap(({ title, section, scope, product, match }) => {
    const query = section.split(" · ").at(-1) || title;
    const isApt =
      isUnsure(ledger) || (match !== "guess" && asksAnything(query) && clauses.some(({ asks }) => asks));
    return !isApt || scope === "record" || query.length > LONGEST_BUTTON
      ? []
      : calling(query, "search_policies", { query, sku: product?.sku });
  });
  return isUnsure(ledger) ? buttons : buttons.slice(0, 1);
}

/** A message that was taken for a question on the product in view, and got no answer, may have been after other goods. */
async function otherGoods({ shop, ledger, terms, aim, found }: Deciding): Promise<Button[]> {
  const [product] = found.atHand;
  if (
    !product ||
    !(aim === "this" || aim === "other") ||
    !isUnsure(ledger) ||
    ledger.findings.some(({ happened }) => happened?.type === "searched")
  )
    return [];
  const { isKind } = await vocabularyOf(shop);
  const kind = terms.findLast((term) => term.kind && !term.rest && isKind(term.kind))?.kind;
  if (!kind && aim === "this") return [];
  const search = { ...(kind ? { text: kind, kind } : await searchLike(shop, product)), after: [product.sku] };
  const name = search.kind ?? search.category;
  return name && (await findMatches(shop, search, 1))[0]
    ? [{ label: `看看店里的${name}`, action: { search } }]
    : [];
}

export const otherReadings = async (deciding: Deciding): Promise<Button[]> => [
  ...relatedQuestions(deciding),
  ...(await otherGoods(deciding)),
];
