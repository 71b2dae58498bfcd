// Lets a model's text out sentence by sentence. It withholds, and never writes.

import type { ClaimKind, TraceEntry } from "@/lib/protocol/trace";
import { hasBannedWord } from "./banned-words";
import { checkFigures, type Scene } from "./check-figures";
import { falseLink } from "./check-links";
import { checkOffers } from "./check-offers";
import { CAVEAT, checkSale, checkShipping, checkStock, fitOf, type Rule } from "./check-products";
import { checkAllowed, checkFree, checkOnOffer, checkUndertaken } from "./check-promises";
import { checkDays, checkDeeds, checkOrders, checkOwnDeeds, checkRequests } from "./check-service";
import { readCitations } from "./citations";
import type { Evidence, Item } from "./evidence";
import type { Figure } from "./figures";
import { LINK, plainText } from "./plain-text";
import { createSplitter } from "./sentences";
import { familyOf, readClauses, type Thread } from "./subjects";

/** Why a sentence was withheld. `words` is what in it failed; empty if it only hung on another. */
export interface Withheld {
  sentence: string;
  kind: ClaimKind;
  words: string;
}

export interface Gate {
  /** Takes the model's next characters and returns the text that may leave now. */
  push(delta: string): string;
  /** Ends the text and returns the rest. */
  flush(): string;
  withheld: Withheld[];
  /** The products that the text which left has cited, and those that it has named in words, in order. */
  cited: string[];
  named: string[];
}

const RULES: [ClaimKind, Rule][] = [
  ["stock", checkStock],
  ["discount", checkSale],
  ["discount", checkShipping],
  ["discount", checkOffers],
  ["action", checkDeeds],
  ["action", checkOwnDeeds],
  ["action", checkOrders],
  ["action", checkRequests],
  ["product", checkOnOffer],
  ["discount", checkFree],
  ["fit", checkAllowed],
  ["action", checkUndertaken],
  ["date", checkDays],
];
const MARKER = /^[ \t>]*(?:#{1,6} +)?(?:[-*+•] +|\d{1,2}(?:\.(?!\d)|[、)）]) *|[①-⑩] *)?/;
/** A sentence that opens like this, and names no product, makes no sense without the one before. */
const DEPENDS =
  /^(?:[它这那该其]|所以|因此|而且|并且|也|还|同样|不过|但|可以放心|放心|请[注耐放]|两[款个者样]|[三几]款|都)/;

interface Judged {
  text: string;
  cited: string[];
  named: string[];
  /** Whether it may leave, once the next sentence is known: a heading needs its list, and a conditional fit its caveat. */
  needs?(next: Judged | undefined): boolean;
}

/** The product that a name means. A name that several of those at hand share, but not all, means each of them. */
function skusNamed(some: Item[], { device, atHand }: Evidence): string[] {
  const fitting = some.filter((item) => !device || item.verdictFor(device) !== "no");
  if (new Set(some.map(({ family }) => family)).size === 1) return fitting.slice(0, 1).map(({ sku }) => sku);
  const sharing = atHand.filter((item) => fitting.includes(item));
  return sharing.length < atHand.length ? sharing.map(({ sku }) => sku) : [];
}

/** Checks one stream of text. What comes out does not depend on how the text was chunked. */
export function createGate(evidence: Evidence, note: (entry: TraceEntry) => void): Gate {
  const splitter = createSplitter();
  const thread: Thread = { subject: familyOf(evidence, evidence.atHand), named: [], mentions: [], said: "" };
  const passed: Figure[] = [];
  let opensLine = true;
  /** The last failure, while what follows may still hang on it, and how far its line was indented. */
  let failure: (Withheld & { indent: number }) | undefined;
  let waiting: (Judged & { kind: ClaimKind }) | undefined;

  const withhold = (each: Withheld): void => {
    gate.withheld.push(each);
    note({
      type: "claim",
      kind: each.kind,
      original: each.sentence.trim(),
      replacement: "",
      words: each.words,
    });
  };
  const release = ({ text, cited, named }: Judged): string => {
    gate.cited.push(...cited);
    gate.named.push(...named);
    return text;
  };

  const judge = (raw: string): Judged | undefined => {
    const { shown, marked, skus } = readCitations(raw, evidence.items);
    const marker = (opensLine && MARKER.exec(marked)?.[0]) || "";
    const linked = plainText(marked.slice(marker.length));
    const sentence = linked.replace(LINK, " ");
    const clauses = readClauses(sentence, evidence, thread);
    const scene: Scene = { sentence, clauses, evidence, thread, passed };
    const names = clauses.flatMap((clause) => clause.names);
    const indent = /^\s*/.exec(marker)?.[0].length ?? 0;
    const hangs =
      failure && (opensLine && marker ? indent > failure.indent : !names[0] && DEPENDS.test(sentence))
        ? failure
        : undefined;
    const link = falseLink(linked, evidence, thread);
    const fits = clauses.map((clause) => fitOf(clause, scene));
    const figure = checkFigures(scene);
    const [broken] = RULES.flatMap(([kind, rule]) =>
      clauses.flatMap((clause) => rule(clause, scene) || []).map((words) => ({ kind, words })),
    );
    const failed =
      (link && { kind: "link" as const, words: link }) ||
      figure ||
      (fits.includes("false") && {
        kind: "fit" as const,
        words: clauses[fits.indexOf("false")]?.text ?? "",
      }) ||
      broken ||
      (hangs && { kind: hangs.kind, words: "" });
    if (clauses.some(({ text }) => hasBannedWord(text, evidence)))
      note({ type: "claim", kind: "banned_word", original: shown.trim(), replacement: shown.trim() });
    if (failed) {
      withhold({ ...failed, sentence: shown });
      failure = hangs ?? { ...failed, sentence: shown, indent: opensLine ? indent : Infinity };
      return undefined;
    }
    failure = undefined;
    const named = names.flatMap((some) => skusNamed(some, evidence));
    const needs: Judged["needs"] = fits.includes("needs-caveat")
      ? (next) => CAVEAT.test(next?.text ?? "")
      : undefined;
    return { text: shown, cited: skus, named, needs };
  };

  const pass = (raw: string): string => {
    const isBlank = raw.trim() === "";
    const wasOpening = opensLine;
    const judged = isBlank ? { text: raw, cited: [], named: [] } : judge(raw);
    opensLine = raw.endsWith("\n");
    // The line break after a withheld sentence still parts what stood before it from the next line.
    const left = judged ?? { text: opensLine && !wasOpening ? "\n" : "", cited: [], named: [] };
    if (waiting && (isBlank || (!judged && !waiting.needs))) {
      waiting.text += left.text;
      return "";
    }
    const settled = settle(judged);
    if (!judged?.needs && !/[:：]\**\n$/.test(left.text)) return settled + release(left);
    waiting = { ...left, kind: "fit" };
    return settled;
  };

  /** A line that ends in a colon leaves with the first of what it introduces, or not at all. */
  const settle = (next: Judged | undefined): string => {
    const held = waiting;
    waiting = undefined;
    if (!held) return "";
    if (held.needs ? held.needs(next) : next || !failure) return release(held);
    withhold({
      sentence: held.text,
      kind: held.needs ? held.kind : (failure?.kind ?? held.kind),
      words: held.needs ? "适配是有条件的" : "",
    });
    return "";
  };

  const gate: Gate = {
    push: (delta) => splitter.push(delta).map(pass).join(""),
    flush: () => splitter.flush().map(pass).join("") + settle(undefined),
    withheld: [],
    cited: [],
    named: [],
  };
  return gate;
}
