import type { ClaimKind } from "@/lib/protocol/trace";
import { checkActions } from "./checks/actions";
import { checkAmounts } from "./checks/amounts";
import { checkDates } from "./checks/dates";
import { checkDiscounts } from "./checks/discounts";
import { checkExtremes } from "./checks/extremes";
import { checkFitClaims } from "./checks/fit";
import { checkLinks } from "./checks/links";
import { checkNames } from "./checks/names";
import { checkNumbers } from "./checks/numbers";
import { checkOrderState } from "./checks/order-state";
import { checkStock } from "./checks/stock";
import { rawSpan } from "./plain-text";
import type { Check, Clause, Evidence, Finding } from "./types";

/** When several fail one clause, the earliest here says what replaces it. */
const CHECKS: Check[] = [
  checkNames,
  checkExtremes,
  checkFitClaims,
  checkStock,
  checkOrderState,
  checkActions,
  checkDiscounts,
  checkNumbers,
  checkDates,
  checkLinks,
  checkAmounts,
];

/** The clause as it may leave: `replacement` stands for the whole of its own text. */
export type Verdict = Omit<Finding, "span"> & { whole: boolean };

/**
 * Null when the clause is true. The first `leadLength` characters of `clause.raw` are context that has
 * left already or belongs to another cell, and are no part of the replacement.
 */
export function judgeClause(
  clause: Clause,
  evidence: Evidence,
  leadLength = 0,
  ignored: ClaimKind[] = [],
): Verdict | null {
  const findings = CHECKS.flatMap((check) => check(clause, evidence)).filter(
    ({ kind }) => !ignored.includes(kind),
  );
  const [first] = findings;
  if (!first) return null;
  const whole = findings.find(({ invented }) => invented) ?? findings.find(({ span }) => !span);
  if (whole)
    return { ...whole, whole: true, unlessNext: findings.length === 1 ? whole.unlessNext : undefined };

  const edits = findings
    .flatMap(({ span, replacement }) => (span ? [{ ...rawSpan(clause.raw, span), replacement }] : []))
    .filter(({ end }) => end > leadLength)
    .sort((a, b) => b.start - a.start);
  if (edits.length === 0) return null;
  if (edits.some(({ start, end }, at) => start < leadLength || end > (edits[at - 1]?.start ?? end))) {
    return { kind: first.kind, replacement: "", whole: true };
  }
  const mended = edits.reduce((text, { start, end, replacement }) => {
    const marks = text.slice(start, end).split("**").length % 2 === 0 ? "**" : "";
    return text.slice(0, start) + replacement + marks + text.slice(end);
  }, clause.raw);
  return { kind: first.kind, replacement: mended.slice(leadLength), whole: false };
}
