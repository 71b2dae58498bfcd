import type { Attempt, Split, Subject, System } from "../types";
import { type Summary, summarize } from "./summarize";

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
