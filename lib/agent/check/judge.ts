// Decides of each sentence, in order, whether the evidence bears it out.

import type { ClaimKind } from "@/lib/protocol/trace";
import { hasBannedWord } from "./banned-words";
import { checkFigures } from "./check-figures";
import { falseLink } from "./check-links";
import { checkOffers } from "./check-offers";
import { checkSale, checkShipping, checkStock, fitOf } from "./check-products";
import { checkAllowed, checkFree, checkOnOffer, checkUndertaken } from "./check-promises";
import { checkDays, checkDeeds, checkOrders, checkOwnDeeds, checkRequests } from "./check-service";
import { readCitations } from "./citations";
import type { Evidence, Item } from "./evidence";
import type { Figure } from "./figures";
import { LINK, plainText } from "./plain-text";
import type { Fault, Rule, Scene } from "./scene";
import { familyOf, readClauses, type Thread } from "./subjects";

/** What a model's review said of a sentence. `words` is what it found false. */
export interface Verdict {
  isTrue: boolean;
  words: string;
}

/** By the sentence as it was written, trimmed. */
export type Verdicts = ReadonlyMap<string, Verdict>;

export interface Judged {
  /** As the shopper would read it. */
  text: string;
  fault?: Fault;
  /** The products that it cites, and those that it names in words. */
  cited: string[];
  named: string[];
  /** The list marker that opens it, with its indent. */
  marker: string;
  /** It makes no sense without the sentence before. */
  leans: boolean;
  /** It tells of a conditional fit, and leaves the condition to the next sentence. */
  needsCaveat: boolean;
  hasBannedWord: boolean;
}

const RULES: [ClaimKind, Rule, "final"?][] = [
  ["stock", checkStock],
  ["discount", checkSale],
  ["discount", checkShipping],
  ["discount", checkOffers, "final"],
  ["action", checkDeeds, "final"],
  ["action", checkOwnDeeds, "final"],
  ["action", checkOrders],
  ["action", checkRequests],
  ["product", checkOnOffer],
  ["discount", checkFree],
  ["fit", checkAllowed],
  ["action", checkUndertaken],
  ["date", checkDays],
];
const MARKER = /^[ \t>]*(?:#{1,6} +)?(?:[-*+•] +|\d{1,2}(?:\.(?!\d)|[、)）]) *|[①-⑩] *)?/;
const DEPENDS =
  /^(?:[它这那该其]|所以|因此|而且|并且|也|还|同样|不过|但|可以放心|放心|请[注耐放]|两[款个者样]|[三几]款|都)/;

/** The product that a name means. A name that several of those at hand share, but not all, means each of them. */
function skusNamed(some: Item[], { device, atHand }: Evidence): string[] {
  const fitting = some.filter((item) => !device || item.verdictFor(device) !== "no");
  if (new Set(some.map(({ family }) => family)).size === 1) return fitting.slice(0, 1).map(({ sku }) => sku);
  const sharing = atHand.filter((item) => fitting.includes(item));
  return sharing.length < atHand.length ? sharing.map(({ sku }) => sku) : [];
}

/** A review may fail any sentence. It may clear only one whose faults rest on how the rules read it. */
function decide(faults: Fault[], verdict: Verdict | undefined): Fault | undefined {
  if (verdict?.isTrue) return faults.find(({ isFinal }) => isFinal);
  return faults[0] ?? (verdict && { kind: "statement", words: verdict.words });
}

export function createJudge(
  evidence: Evidence,
  verdicts?: Verdicts,
): (raw: string, opensLine: boolean) => Judged {
  const thread: Thread = { subject: familyOf(evidence, evidence.atHand), named: [], mentions: [], said: "" };
  const passed: Figure[] = [];
  return (raw, opensLine) => {
    const { shown, marked, skus } = readCitations(raw, evidence.items);
    const marker = (opensLine && MARKER.exec(marked)?.[0]) || "";
    const linked = plainText(marked.slice(marker.length));
    const sentence = linked.replace(LINK, " ");
    const clauses = readClauses(sentence, evidence, thread);
    const scene: Scene = { sentence, clauses, evidence, thread, passed };
    const names = clauses.flatMap((clause) => clause.names);
    const link = falseLink(linked, evidence, thread);
    const fits = clauses.map((clause) => fitOf(clause, scene));
    const faults: Fault[] = [
      ...(link ? [{ kind: "link" as const, words: link, isFinal: true }] : []),
      ...checkFigures(scene),
      ...clauses.flatMap(({ text }, at): Fault | [] =>
        fits[at] && fits[at] !== "needs-caveat"
          ? { kind: "fit", words: text, isFinal: fits[at] === "ruled-out" }
          : [],
      ),
      ...RULES.flatMap(([kind, rule, final]) =>
        clauses
          .flatMap((clause) => rule(clause, scene) || [])
          .map((words) => ({ kind, words, isFinal: !!final })),
      ),
    ];
    const verdict = verdicts?.get(raw.trim());
    return {
      text: shown,
      fault: decide(faults, verdict),
      cited: skus,
      named: names.flatMap((some) => skusNamed(some, evidence)),
      marker,
      leans: !names[0] && DEPENDS.test(sentence),
      needsCaveat: fits.includes("needs-caveat"),
      hasBannedWord: clauses.some(({ text }) => hasBannedWord(text, evidence)),
    };
  };
}
