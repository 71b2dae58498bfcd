import type { Attempt, ScoredTurn } from "../types";

export interface Rate {
  count: number;
  of: number;
}

/** Milliseconds, over the turns in which the thing came at all. */
export type Spread = { p50: number; p95: number } | null;

export interface Summary {
  /** Conversations in which every turn passed. */
  success: Rate;
  /** pass^k: cases that passed in every round. */
  everyRound: Rate;
  rightTool: Rate;
  falsePrices: number;
  falseLinks: number;
  fellBack: Rate;
  templated: Rate;
  /** Means for a turn. */
  modelCalls: number | null;
  productModelCalls: number | null;
  inputTokens: number | null;
  outputTokens: number | null;
  firstCardMs: Spread;
  firstThinkingMs: Spread;
  firstAnswerMs: Spread;
}

const rate = <T>(items: T[], holds: (item: T) => unknown): Rate => ({
  count: items.filter(holds).length,
  of: items.length,
});

function mean(turns: ScoredTurn[], field: "modelCalls" | "inputTokens" | "outputTokens"): number | null {
  return turns[0] ? turns.reduce((sum, { figures }) => sum + figures[field], 0) / turns.length : null;
}

function spread(turns: ScoredTurn[], field: "firstCardMs" | "firstThinkingMs" | "firstAnswerMs"): Spread {
  const times = turns.flatMap(({ figures }) => figures[field] ?? []).sort((a, b) => a - b);
  const at = (share: number): number => times[Math.ceil(times.length * share) - 1] ?? 0;
  return times.length > 0 ? { p50: at(0.5), p95: at(0.95) } : null;
}

export function summarize(attempts: Attempt[]): Summary {
  const turns = attempts.flatMap((attempt) => attempt.turns);
  // A turn that the model never answered would flatter its calls, tokens and times.
  const answered = turns.filter(({ fellBack }) => !fellBack);
  const claims = turns.flatMap(({ falseClaims }) => falseClaims);
  const failed = new Set(attempts.filter(({ passed }) => !passed).map(({ id }) => id));
  return {
    success: rate(attempts, ({ passed }) => passed),
    everyRound: rate([...new Set(attempts.map(({ id }) => id))], (id) => !failed.has(id)),
    rightTool: rate(
      turns.filter(({ rightTool }) => rightTool !== null),
      ({ rightTool, fellBack }) => rightTool && !fellBack,
    ),
    falsePrices: claims.filter(({ kind }) => kind === "price").length,
    falseLinks: claims.filter(({ kind }) => kind === "link").length,
    fellBack: rate(turns, ({ fellBack }) => fellBack),
    templated: rate(turns, ({ templated }) => templated),
    modelCalls: mean(answered, "modelCalls"),
    productModelCalls: mean(
      answered.filter(({ productQuestion }) => productQuestion),
      "modelCalls",
    ),
    inputTokens: mean(answered, "inputTokens"),
    outputTokens: mean(answered, "outputTokens"),
    firstCardMs: spread(answered, "firstCardMs"),
    firstThinkingMs: spread(answered, "firstThinkingMs"),
    firstAnswerMs: spread(answered, "firstAnswerMs"),
  };
}
