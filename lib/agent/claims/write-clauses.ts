import type { Piece } from "./split-clauses";

const PAUSE = /^[，,；;]$/;
const CONNECTIVE = /^\s*(?:而且|并且|同时|另外|此外|所以|因此|但是?|不过|而)/;

const hasOddBold = (text: string): boolean => text.split("**").length % 2 === 0;

export interface ClauseWriter {
  /** `text` stands for the piece's body; null drops the piece. Returns what may leave now. */
  write(piece: Piece, text: string | null): string;
  finish(): string;
}

/** Joins clauses so that a dropped one leaves no stray comma, empty list item, skipped number or open `**`. */
export function createClauseWriter(): ClauseWriter {
  /** A comma waits for the next clause, since it becomes a full stop if that one is dropped. */
  let pause = "";
  let marker = "";
  let lineWritten = false;
  let justDropped = false;
  let sentenceWritten = false;
  let boldOpen = false;
  let strayBold = false;
  /** Items dropped from the numbered list at each indentation. */
  const skipped = new Map<number, number>();

  const renumber = (mark: string, dropped: boolean): string =>
    mark.replace(/\d+(?=[.、)）])/, (number, indent: number) => {
      const before = number === "1" ? 0 : (skipped.get(indent) ?? 0);
      skipped.set(indent, before + Number(dropped));
      return String(Math.max(1, Number(number) - before));
    });

  const release = (): string => {
    const text = pause && justDropped ? "。" : pause;
    pause = "";
    return text;
  };

  /** Bold that runs across a cut must still close when one of its marks goes with a dropped clause. */
  const balance = (source: string, text: string): string => {
    let kept = text;
    if (strayBold && source.includes("**")) {
      strayBold = false;
      if (hasOddBold(kept)) kept = kept.replace("**", "");
    } else if (hasOddBold(source) !== hasOddBold(kept)) {
      if (boldOpen) kept += "**";
      else strayBold = true;
    }
    boldOpen = boldOpen !== hasOddBold(kept);
    return kept;
  };

  return {
    write(piece, text) {
      if (piece.marker !== null) {
        marker = piece.marker;
        lineWritten = justDropped = sentenceWritten = boldOpen = strayBold = false;
      }
      let out = "";
      // An emoji or a second exclamation mark belongs to the clause before it.
      const trails = justDropped && !/[\p{L}\p{N}]/u.test(piece.body);
      if (text === null || trails) {
        justDropped = true;
        out += balance(piece.body, "");
        if (piece.end !== "" && !PAUSE.test(piece.end)) out += release();
      } else {
        const body = justDropped && !sentenceWritten ? text.replace(CONNECTIVE, "") : text;
        out += pause + (lineWritten ? "" : renumber(marker, false)) + balance(piece.body, body);
        pause = PAUSE.test(piece.end) ? piece.end : "";
        if (!pause && piece.end !== "\n") out += piece.end;
        lineWritten = sentenceWritten = true;
        justDropped = false;
      }
      if (/[。！？!?]/.test(piece.end)) sentenceWritten = false;
      if (piece.end !== "\n") return out;
      if (lineWritten) return `${out}\n`;
      renumber(marker, true);
      return out;
    },
    finish: release,
  };
}
