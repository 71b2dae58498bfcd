import type { CaseTurn } from "../case-schema";
import type { ScoredTurn } from "../types";

/** These look nothing up, so calling them is never the wrong tool. */
const ASIDES = ["memory", "load_skill"];

function rightTools(turn: CaseTurn): string[] | undefined {
  if (turn.tools) return turn.tools;
  if (turn.handoff) return ["request_handoff"];
  if (turn.proposal?.[0]) return ["propose_order_change", "get_requests"];
  if (turn.quote) return ["quote"];
  if (turn.order) return ["get_order"];
  if (turn.kit) return ["build_kit"];
  if (turn.fit) return ["check_fit", "search_products", "get_product"];
  if (turn.compare) return ["compare_products", "search_products", "get_product"];
  if (turn.shows) return ["search_products", "get_product"];
  if (turn.top ?? turn.all ?? turn.has)
    return ["search_products", "get_product", "compare_products", "build_kit"];
  return turn.policy && ["search_policies"];
}

/** An argument may be left out where the conversation supplies it, but one that is given must be right. */
function hasRightArguments({ order, proposal, fit, budget }: CaseTurn, input: unknown): boolean {
  const given = Object(input) as Record<string, unknown>;
  const limit = given.maxPrice ?? given.budget;
  return [
    order && given.orderNo && given.orderNo !== order,
    proposal && given.kind && !proposal.includes(`${given.kind}`),
    fit && given.sku && !`${given.sku}`.toUpperCase().includes(fit.sku),
    budget && limit && Number(limit) > budget,
  ].every((wrong) => !wrong);
}

/** Whether a fitting tool ran with fitting arguments, called by the model or by code. Null: any will do. */
export function usedRightTool(turn: CaseTurn, calls: ScoredTurn["calls"]): boolean | null {
  const right = rightTools(turn);
  if (!right) return null;
  if (right.length === 0) return calls.every(({ name }) => ASIDES.includes(name));
  return calls.some(({ name, input }) => right.includes(name) && hasRightArguments(turn, input));
}
