// Lets a model's text out sentence by sentence. It withholds, and never writes.

import type { ClaimKind, TraceEntry } from "@/lib/protocol/trace";
import { CAVEAT } from "./check-products";
import type { Evidence } from "./evidence";
import { createJudge, type Judged, type Verdicts } from "./judge";
import { createSplitter } from "./sentences";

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

type Leaving = Pick<Judged, "text" | "cited" | "named" | "needsCaveat">;

const spacing = (text: string): Leaving => ({ text, cited: [], named: [], needsCaveat: false });

/** Checks one stream of text. What comes out does not depend on how the text was chunked. */
export function createGate(evidence: Evidence, note: (entry: TraceEntry) => void, verdicts?: Verdicts): Gate {
  const splitter = createSplitter();
  const judge = createJudge(evidence, verdicts);
  let opensLine = true;
  /** The last failure, while what follows may still hang on it, and how far its line was indented. */
  let failure: { kind: ClaimKind; indent: number } | undefined;
  /** What may leave only once the next sentence is known: a heading needs its list, and a conditional fit its caveat. */
  let waiting: Leaving | undefined;

  const withhold = (sentence: string, kind: ClaimKind, words: string): void => {
    gate.withheld.push({ sentence, kind, words });
    note({ type: "claim", kind, original: sentence.trim(), replacement: "", words });
  };
  const release = ({ text, cited, named }: Leaving): string => {
    gate.cited.push(...cited);
    gate.named.push(...named);
    return text;
  };

  const admit = (raw: string): Leaving | undefined => {
    const judged = judge(raw, opensLine);
    const { text, marker } = judged;
    const indent = marker.length - marker.trimStart().length;
    const hangs = failure && (marker ? indent > failure.indent : judged.leans) ? failure : undefined;
    const fault = judged.fault ?? (hangs && { kind: hangs.kind, words: "" });
    if (judged.hasBannedWord)
      note({ type: "claim", kind: "banned_word", original: text.trim(), replacement: text.trim() });
    failure = fault && (hangs ?? { kind: fault.kind, indent: opensLine ? indent : Infinity });
    if (!fault) return judged;
    withhold(text, fault.kind, fault.words);
    return undefined;
  };

  const settle = (next: Leaving | undefined): string => {
    const held = waiting;
    waiting = undefined;
    if (!held) return "";
    if (held.needsCaveat && !CAVEAT.test(next?.text ?? "")) withhold(held.text, "fit", "适配是有条件的");
    else if (!next && failure) withhold(held.text, failure.kind, "");
    else return release(held);
    return "";
  };

  const pass = (raw: string): string => {
    const isBlank = raw.trim() === "";
    const wasOpening = opensLine;
    const admitted = isBlank ? spacing(raw) : admit(raw);
    opensLine = raw.endsWith("\n");
    // The line break after a withheld sentence still parts what stood before it from the next line.
    const left = admitted ?? spacing(opensLine && !wasOpening ? "\n" : "");
    if (waiting && (isBlank || (!admitted && !waiting.needsCaveat))) {
      waiting.text += left.text;
      return "";
    }
    const settled = settle(admitted);
    if (!left.needsCaveat && !/[:：]\**\n$/.test(left.text)) return settled + release(left);
    waiting = left;
    return settled;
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
