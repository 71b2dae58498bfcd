import type { TurnResult } from "@/db/schema/chat/records";
import type { Trial } from "@/lib/chat/trial";
import type { Shop } from "@/lib/shop/shop";
import { type Exchange, scoreTurn } from "./scoring/score-turn";
import { readShopFacts } from "./scoring/shop-facts";
import type { Case, ScoredTurn } from "./types";

export interface CaseResult {
  passed: boolean;
  turns: ScoredTurn[];
  results: TurnResult[];
}

/** Holds a case's conversation to its end, scores every turn and closes the trial. */
export async function runCase(
  { turns: script }: Case,
  trial: Trial,
  { shop, wantsModel }: { shop: Shop; wantsModel: boolean },
): Promise<CaseResult> {
  const exchanges: Exchange[] = [];
  const turns: ScoredTurn[] = [];
  try {
    const facts = await readShopFacts(shop);
    for (const turn of script) {
      const exchange = {
        turn,
        result: await trial.ask(turn.say, turn.page ? { sku: turn.page } : undefined, turn.photos),
      };
      turns.push(await scoreTurn(exchange, exchanges, { facts, wantsModel }));
      exchanges.push(exchange);
      const card = exchange.result.message.parts.findLast((part) => part.type === "data-proposal")?.data;
      if (turn.then && card) await trial.submit?.(card, turn.then);
    }
  } finally {
    trial.close();
  }
  const passed = turns.every(({ failures }) => failures.length === 0);
  return { passed, turns, results: exchanges.map(({ result }) => result) };
}
