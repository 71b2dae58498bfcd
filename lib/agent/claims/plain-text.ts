import { normalize } from "@/lib/shop/language/normalize";
import type { Span } from "./types";

// Emphasis marks, invisible characters, and spaces that part nothing. A row of stars is a mask, and stays.
const SILENT =
  /(?<!\*)\*{2,3}(?!\*)|(?<![\d*])\*(?!\*)|(?<!\*)\*(?![\d*])|[`\p{Cf}]|\ufe0f|(?<![a-z\d])[ \t]+|[ \t]+(?![a-z\d])/gu;

/** Text in the form that the checks read: half-width, lower case, simplified, without emphasis. */
export function plainText(raw: string): string {
  return normalize(raw).replace(SILENT, "");
}

/** Where a span of `plainText(raw)` lies in `raw`. Slow, and needed only to mend a clause. */
export function rawSpan(raw: string, { start, end }: Span): Span {
  const origins: Span[] = [];
  let normal = "";
  let at = 0;
  for (const character of raw) {
    const form = normalize(character);
    for (let unit = 0; unit < form.length; unit++) origins.push({ start: at, end: at + character.length });
    normal += form;
    at += character.length;
  }
  for (const match of matchesOf(normal, SILENT).reverse()) origins.splice(match.index, match[0].length);
  return { start: origins[start]?.start ?? raw.length, end: origins[end - 1]?.end ?? raw.length };
}

/** Every match of a global pattern. `matchAll` copies its pattern on each call, which costs more than most searches. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex++;
  }
  return matches;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

export const BLANK = "□";

export function blank(text: string, spans: Span[]): string {
  return spans.reduce(
    (left, { start, end }) => left.slice(0, start) + BLANK.repeat(end - start) + left.slice(end),
    text,
  );
}

/** Whether `text` holds `token` whole, not as part of a longer code or number. */
export function holdsToken(text: string, token: string): boolean {
  for (let at = text.indexOf(token); at >= 0; at = text.indexOf(token, at + 1)) {
    if (!/[a-z\d]/.test(`${text[at - 1] ?? ""}${text[at + token.length] ?? ""}`)) return true;
  }
  return false;
}
