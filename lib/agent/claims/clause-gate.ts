import type { ClaimKind, TraceEntry } from "@/lib/protocol/trace";
import { bannedWordsIn } from "./checks/banned-words";
import { isRuledOut } from "./checks/fit";
import { judgeClause, type Verdict } from "./judge-clause";
import { openThread, readClause } from "./read-clause";
import { createClauseSplitter, type Piece } from "./split-clauses";
import { checkRow, isTableRow } from "./table-rows";
import type { Clause, Evidence } from "./types";
import { createClauseWriter } from "./write-clauses";

export interface ClauseGate {
  /** Takes the model's next characters and returns the checked text that may leave now. */
  push(delta: string): string;
  /** Ends the text and returns the rest. */
  flush(): string;
  /** The looked-up products that the text has named, apart from any known not to fit the shopper's device. */
  mentionedSkus(): string[];
}

/** Words that only make sense if the clause before them was true. */
const FOLLOWS_FROM =
  /放心|查收|到账|原路|稍[等候后]|耐心|(?:直接|随时|赶紧|尽快|可以)(?:下单|拍|买|入手|装|用)|抓紧|手慢|先到先得|错过|划算|预算[以之]?内|预算里|没超|不多了|即可|严丝合缝|完美|没问题|不用担心|保持.{0,4}畅通/;
/** How much of a clause that was cut for length is read again with its remainder. */
const OVERLAP = 16;

const shapeOf = (marker: string): string => marker.replace(/\d+|[①-⑩]/g, "1");
const endsSentence = ({ end }: Piece): boolean => /[。！？!?.\n]/.test(end);

/** Checks one stream of text, clause by clause. What comes out does not depend on how the text was chunked. */
export function createClauseGate(
  evidence: Evidence,
  onClaim: (entry: TraceEntry & { type: "claim" }) => void,
): ClauseGate {
  const splitter = createClauseSplitter();
  const writer = createClauseWriter();
  const thread = openThread(evidence);
  const corrections = new Set<string>();
  let headings: string[] | null = null;
  let lead = "";
  let lineMarker = "";
  /** The marker of the line that named an invented product, while the reply is still about it. */
  let inventedAt: string | null = null;
  /** The kind of the claim withdrawn just before, on this line. */
  let withdrawn: ClaimKind | null = null;
  let waiting: { piece: Piece; verdict: Verdict } | null = null;

  const report = (kind: ClaimKind, original: string, replacement: string): void =>
    onClaim({ type: "claim", kind, original: original.trim(), replacement: replacement.trim() });

  const read = (raw: string, end: string, heading: boolean): Clause => {
    const clause = readClause(raw, { end, heading }, evidence, thread);
    if (bannedWordsIn(clause, evidence).length > 0) report("banned_word", raw, raw);
    return clause;
  };

  const emit = (piece: Piece, verdict: Verdict | null): string => {
    let text: string | null = piece.body;
    if (verdict) {
      text = verdict.whole && corrections.has(verdict.replacement) ? null : verdict.replacement || null;
      if (verdict.replacement.length > 10) corrections.add(verdict.replacement);
      report(verdict.kind, piece.body, text ?? "");
    }
    withdrawn = verdict?.whole && piece.end !== "\n" ? verdict.kind : null;
    return writer.write(piece, text);
  };

  const passRow = (piece: Piece): string => {
    const row = checkRow(piece.body, headings, (labels, text, { heading, ignored }) => {
      const verdict = judgeClause(read(labels + text, "", heading), evidence, labels.length, ignored);
      if (verdict) report(verdict.kind, labels + text, verdict.replacement);
      return verdict;
    });
    headings ??= piece.body.split("|").map((cell) => cell.trim());
    return writer.write(piece, row);
  };

  const isStillInvented = (piece: Piece, clause: Clause): boolean => {
    if (inventedAt === null) return false;
    const opensLine = piece.marker !== null;
    const movesOn = opensLine
      ? piece.marker === "" || shapeOf(piece.marker ?? "") === inventedAt
      : thread.sentence === "" && (clause.question || /^[您如需还]/.test(clause.plain));
    const namesAnother = clause.mentions.some(
      ({ role, products }) => role === "subject" && products.length === 1,
    );
    if (movesOn || (namesAnother && thread.sentence === "")) inventedAt = null;
    return inventedAt !== null;
  };

  const judge = (piece: Piece): Verdict | null => {
    const namedBefore = thread.named.length;
    const clause = read(lead + piece.body, piece.end, Boolean(piece.marker?.trim()));
    const drop = (kind: ClaimKind): Verdict => ({ kind, replacement: "", whole: true });
    let verdict = isStillInvented(piece, clause)
      ? drop("product")
      : judgeClause(clause, evidence, lead.length);
    if (
      withdrawn &&
      FOLLOWS_FROM.test(clause.text) &&
      thread.named.length === namedBefore &&
      (!/[¥元]/.test(clause.text) || /预算/.test(clause.text))
    )
      verdict = drop(withdrawn);
    if (verdict?.invented) inventedAt = shapeOf(lineMarker);
    if (inventedAt !== null) thread.named.length = namedBefore;
    const number = /\d+/.exec(piece.marker ?? "")?.[0];
    if (number && thread.named.length > namedBefore)
      thread.listed.set(Number(number), thread.subject.products);
    thread.sentence += `${clause.text},`;
    thread.reply = `${thread.reply.slice(-400)}${clause.text},`;
    return verdict;
  };

  const settleWaiting = (next: string): string => {
    if (!waiting) return "";
    const { piece, verdict } = waiting;
    waiting = null;
    return emit(piece, verdict.unlessNext?.test(next) ? null : verdict);
  };

  const pass = (piece: Piece): string => {
    const isBlank = piece.body.trim() === "";
    const settled = settleWaiting(piece.body);
    lineMarker = piece.marker ?? lineMarker;
    if (piece.marker !== null && isTableRow(piece.body)) return settled + passRow(piece);
    if (piece.marker !== null) headings = null;
    const verdict = isBlank ? null : judge(piece);
    lead = piece.end === "" && !verdict ? piece.body.slice(-OVERLAP) : "";
    if (endsSentence(piece)) thread.sentence = "";
    if (!verdict?.unlessNext) return settled + emit(piece, verdict);
    waiting = { piece, verdict };
    return settled;
  };

  return {
    push: (delta) => splitter.push(delta).map(pass).join(""),
    flush: () => splitter.flush().map(pass).join("") + settleWaiting("") + writer.finish(),
    mentionedSkus: () =>
      thread.named.flatMap((product) => (isRuledOut(product, evidence) ? [] : (product.sku ?? []))),
  };
}
