import type { Attempt, ScoredTurn, Split, Subject, System } from "../types";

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

function summarize(attempts: Attempt[]): Summary {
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

export interface Report {
  system: System;
  /** Its name in config.yaml, and the provider's. */
  model: { name: string; id: string } | null;
  /** Null when the run went by words alone. */
  encoder: string | null;
  repeat: number;
  /** The most conversations held at once. Above 1, the times are not a lone shopper's. */
  parallel: number;
  finishedAt: number;
  /** Whether `topics` and `attempts` cover the set-aside cases too. */
  revealed: boolean;
  /** The Chinese conversations. English twins count only in `twins`. */
  overall: Summary;
  splits: Partial<Record<Split, Summary>>;
  topics: Record<string, Summary>;
  twins: Partial<Record<"zh" | "en", Summary>>;
  attempts: Attempt[];
}

function summarizeBy(attempts: Attempt[], field: "split" | "topic" | "twin"): Record<string, Summary> {
  const keys = new Set(attempts.flatMap((attempt) => attempt[field] ?? []));
  return Object.fromEntries(
    [...keys].map((key) => [key, summarize(attempts.filter((attempt) => attempt[field] === key))]),
  );
}

export function buildReport(
  attempts: Attempt[],
  run: { subject: Subject; repeat: number; reveal: boolean; finishedAt: number; encoder?: string },
): Report {
  const { subject, repeat, reveal, finishedAt } = run;
  const isOpen = ({ split }: Attempt): boolean => reveal || split === "tuning";
  const chinese = attempts.filter(({ twin }) => twin !== "en");
  return {
    system: subject.system,
    model: subject.model && { name: subject.model.name, id: subject.model.entry.model },
    encoder: run.encoder ?? null,
    repeat,
    parallel: attempts.reduce((most, { parallel }) => Math.max(most, parallel), 1),
    finishedAt,
    revealed: reveal,
    overall: summarize(chinese),
    splits: summarizeBy(chinese, "split"),
    topics: summarizeBy(chinese.filter(isOpen), "topic"),
    twins: summarizeBy(attempts, "twin"),
    attempts: attempts.filter(isOpen),
  };
}
