import type { Action, ConversationState } from "@/db/schema/chat/conversation-state";
import { type Excerpt, isAnswer } from "@/lib/shop/knowledge/search-knowledge";
import { isQuestion } from "@/lib/shop/language/words";
import type { Shop } from "@/lib/shop/shop";
import { type Term, textOf } from "@/lib/shop/wishes/terms";
import type { Ledger } from "../ledger";
import type { Reading } from "../read/read-message";
import type { Hits } from "../retrieve";
import type { Finding, TurnContext } from "../tools/tool";
import type { Likeness, Purpose, PurposeReader } from "./purposes";

/** How alike a clause and a purpose's examples are: enough to act on, and beyond doubt. */
export const ALIKE = 0.4;
export const PLAINLY = 0.55;

/** One clause of the message, with what it is most like. */
export interface Clause extends Likeness {
  text: string;
  terms: Term[];
  /** Its text without the words that asked for goods. */
  rest: string;
  /** It holds part of a wish that is more than a guess. */
  wishes: boolean;
  asks: boolean;
  likenesses: Likeness[];
  knowledge: Excerpt[];
}

/** What each part of basic mode works from. */
export interface Deciding extends Reading {
  shop: Shop;
  readonly state: ConversationState;
  context: TurnContext;
  ledger: Ledger;
  hits: Hits["products"];
  found: Hits;
  clauses: Clause[];
  can(tool: string): boolean;
  run(action: Action, more?: Partial<Finding>): Promise<Finding | undefined>;
}

/** Whether some clause is for this, or nearly as like it as anything. */
export const says = ({ clauses }: Deciding, purpose: Purpose, least = ALIKE): boolean =>
  clauses.some(({ likenesses, score }) =>
    likenesses.some((each) => each.purpose === purpose && each.score >= Math.max(least, score * 0.85)),
  );

export function clausesOf(
  { terms: all, wishes, aim }: Reading,
  { knowledge }: Hits,
  purposesOf: PurposeReader,
): Clause[] {
  const wished = new Set(wishes.flatMap(({ faint, terms }) => (faint ? [] : [...terms])));
  const guessed = new Set(wishes.flatMap(({ terms }) => [...terms]));
  const symbolOf = (term: Term, taken: Set<Term>): string => {
    const next = all[all.indexOf(term) + 1];
    // 便宜点的 describes goods; 便宜点吧 does not.
    if (term.degree?.grade === "more" && next?.text !== "的" && !next?.kind) return term.text;
    if (term.amount?.sense === "exact" && !term.amount.unit) return "¥";
    return term.device
      ? "▣"
      : taken.has(term) || term.product || (term.kind && !term.rest && term.text[1])
        ? "◇"
        : term.text;
  };
  return [...new Set(all.map(({ clause }) => clause))].flatMap((clause) => {
    const terms = all.filter((term) => term.clause === clause);
    const likenessesWith = (taken: Set<Term>): Likeness[] =>
      purposesOf(
        terms
          .map((term) => symbolOf(term, taken))
          .join("")
          .replace(/[◇¥](?:[的\s]?◇)+/g, "◇"),
      );
    // A noun that the shop does not sell is goods all the same, unless the clause is plainly about something else.
    const literal = likenessesWith(wished);
    const isPlain =
      (literal[0]?.score ?? 0) >= PLAINLY &&
      !/^(?:greeting|identity|haggle)$/.test(literal[0]?.purpose ?? "");
    const text = textOf(terms);
    // 是一对吗 is much like 对, but a question on the product in view is no assent.
    const likenesses = (isPlain ? literal : likenessesWith(guessed)).filter(
      ({ purpose }) => purpose !== "agree" || aim !== "this" || !isQuestion(text),
    );
    if (!/[\p{L}\p{N}#\uFFFC]/u.test(text)) return [];
    const isGoods = (term: Term): unknown =>
      term.device || term.product || (wished.has(term) && (term.known || term.amount));
    const rest = terms.map((term) => (isGoods(term) ? " " : term.text)).join("");
    const read = {
      text,
      terms,
      rest,
      likenesses,
      wishes: terms.some((term) => wished.has(term)),
      asks: isQuestion(text),
    };
    return {
      ...(likenesses[0] as Likeness),
      ...read,
      knowledge: knowledge.get(clause)?.filter(isAnswer) ?? [],
    };
  });
}
