export interface Piece {
  /** Indentation and list or heading mark; null unless the piece opens a line. */
  marker: string | null;
  body: string;
  /** The punctuation or line break that ends it; empty at a forced cut and at the end of the reply. */
  end: string;
}

/** Text without punctuation leaves at the first safe place after this many characters. */
export const LONG_CLAUSE = 80;
/** A link or table row is held whole, up to this length. */
const LONGEST_HOLD = 2000;

const MARKER = /^[ \t>]*(?:#{1,6} +)?(?:[-*+•] +|\d{1,2}(?:\.(?!\d)|[、)）]) *|[①-⑩] *|\d\ufe0f?\u20e3 *)?/;
const OPENERS = "（(「“《【[";
const CLOSERS = "）)」”》】]";
const PART_OF_FIGURE = /[零〇一二两三四五六七八九十百千万点块元毛折多]/;

function isSafeCut(before: string, next: string): boolean {
  if (before === " ") return /[a-z]/i.test(next);
  return /^\p{Script=Han}{2}$/u.test(before + next) && !PART_OF_FIGURE.test(before + next);
}

/** Cuts a stream into clauses. Each cut depends only on the characters around it, never on the chunks. */
export function createClauseSplitter(): { push(delta: string): Piece[]; flush(): Piece[] } {
  let held = "";
  let scanned = 0;
  let opensLine = true;
  let depth = 0;
  let stars = 0;
  let bold = false;

  const cut = (at: number, endLength: number): Piece => {
    const text = held.slice(0, at);
    const end = held.slice(at, at + endLength);
    const marker = opensLine ? (MARKER.exec(text)?.[0] ?? "") : null;
    held = held.slice(at + endLength);
    scanned = 0;
    depth = 0;
    stars = 0;
    opensLine = end === "\n";
    if (opensLine) bold = false;
    return { marker, body: text.slice(marker?.length ?? 0), end };
  };

  /** Undefined when the next character is needed to tell. */
  const endsClause = (at: number): boolean | undefined => {
    const character = held.charAt(at);
    if ("。！？；".includes(character)) return true;
    if (!"，,;!?.".includes(character)) return false;
    const before = held.slice(Math.max(0, at - 3), at);
    const next = held[at + 1];
    if (character === "，" && !/(?:^|\D)\d{1,2}$/.test(before)) return true;
    if (next === undefined) return undefined;
    if (character === "，") return !/\d/.test(next);
    if (character === ".") return next === " " && /[^\d.]$/.test(before);
    return /[^\x21-\x7e]/.test(next) || (/[^\x21-\x7e]$/.test(before) && next !== "[");
  };

  const nextPiece = (): Piece | null => {
    for (; scanned < held.length; scanned++) {
      const character = held.charAt(scanned);
      if (character === "\n") return cut(scanned, 1);
      if (scanned >= LONGEST_HOLD) return cut(scanned, 0);
      if (opensLine && /^\s*\|/.test(held.slice(0, Math.min(scanned + 1, 8)))) continue;
      // Stars before punctuation end a mask (王**); they open no bold.
      if (stars > 0 && "，。；、）".includes(character)) bold = false;
      const long = scanned >= LONG_CLAUSE;
      // Brackets and bold are kept whole, so that dropping a clause leaves no half of a pair.
      if (depth === 0 ? !bold || long : scanned >= 3 * LONG_CLAUSE) {
        const ends = endsClause(scanned);
        if (ends === undefined) return null;
        if (ends) return cut(scanned, 1);
        if (long && isSafeCut(held.charAt(scanned - 1), character)) return cut(scanned, 0);
      }
      if (OPENERS.includes(character)) depth++;
      else if (CLOSERS.includes(character)) depth = Math.max(0, depth - 1);
      // Every second star of a run flips it, so the even run of a mask (138****1234) leaves it as it was.
      stars = character === "*" ? stars + 1 : 0;
      if (stars > 0 && stars % 2 === 0) bold = !bold;
    }
    return null;
  };

  return {
    push(delta) {
      held += delta;
      const pieces: Piece[] = [];
      for (let piece = nextPiece(); piece; piece = nextPiece()) pieces.push(piece);
      return pieces;
    },
    flush: () =>
      held === "" ? [] : [/[，,;!?]$/.test(held) ? cut(held.length - 1, 1) : cut(held.length, 0)],
  };
}
