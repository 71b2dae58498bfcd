import type { RunOutcome } from "@/db/schema/chat/sources";
import { describeCounts } from "../problems";
import { type Counts, KIND_NAMES, type Kind, type Preview } from "../types";
import type { Run, RunContext, RunReport } from "./types";

const PROBLEMS_KEPT = 50;
const EXAMPLES_KEPT = 5;
/** A run's report is stored, and outlives a shopper's erasure. */
const PERSONAL = ["收货人", "手机号", "收货地址", "顾客编号", "物流轨迹"];

export const emptyReport = (message?: string): RunReport => ({
  parts: [],
  problems: [],
  skipped: 0,
  warnings: [],
  message,
});

function toKeep({ headers, rows, changes, ...rest }: Preview, isTest: boolean): Preview {
  const isShown = (_: unknown, at: number): boolean => !PERSONAL.includes(headers[at] ?? "");
  return {
    ...rest,
    headers: headers.filter(isShown),
    rows: isTest ? rows.map((row) => row.filter(isShown)) : [],
    changes: changes.map((change) => ({
      ...change,
      examples: PERSONAL.includes(change.header) ? [] : change.examples.slice(0, EXAMPLES_KEPT),
    })),
  };
}

export function reportPart(
  { report, run }: RunContext,
  kind: Kind,
  { created, updated, unchanged, delisted, preview }: Counts & { preview?: Preview },
  { problems, skipped, warnings }: Pick<RunReport, "problems" | "skipped" | "warnings">,
): void {
  report.parts.push({
    kind,
    created,
    updated,
    unchanged,
    delisted,
    preview: preview && toKeep(preview, run.mode === "test"),
  });
  report.problems.push(...problems.slice(0, PROBLEMS_KEPT));
  report.warnings.push(...warnings.slice(0, PROBLEMS_KEPT));
  report.skipped += skipped;
}

export function warnOnce({ report }: RunContext, warning: string): void {
  if (!report.warnings.includes(warning)) report.warnings.push(warning);
}

export const OUTCOME_LABELS: Record<RunOutcome, string> = {
  running: "进行中",
  done: "完成",
  unchanged: "没有变化",
  waiting: "稍后再读",
  held: "等您确认",
  failed: "失败",
};

export const describeDelisting = ({ count, of }: NonNullable<RunReport["delisting"]>): string =>
  `会下架 ${of} 件在售商品里的 ${count} 件，超过五分之一`;

/** A line for each thing that a run did, or why it did not. */
export function describeRun({ mode, report }: Pick<Run, "mode" | "report">): string[] {
  const { parts, skipped, message, delisting } = report ?? emptyReport();
  const isPlan = (kind: Kind): boolean => mode === "test" || (kind === "products" && !!delisting);
  return [
    ...parts.map(
      (part) => `${KIND_NAMES[part.kind]}：${isPlan(part.kind) ? "将" : ""}${describeCounts(part)}`,
    ),
    skipped ? `跳过 ${skipped} 条读不了的记录` : "",
    delisting ? `${describeDelisting(delisting)}，确认之前不会改动任何商品。` : "",
    message ?? "",
  ].filter(Boolean);
}
