// Cuts a text into passages that are short enough to be an answer and still true when read alone.
import type { Knowledge } from "@/db/schema/shop/records";

export interface Passage {
  /** The headings that it stands under, outermost first, joined by " · ". */
  section: string;
  text: string;
}

export const LONGEST_PASSAGE = 200;
const LONGEST_LEAD = 80;

/** Marked headings, then the ways in which plain text makes one. Each has its depth. */
const HEADINGS: [RegExp, number?][] = [
  [/^(#{1,6})(?:\s+|(?=\p{Script=Han}))(.{1,80}?)[\s#]{0,9}$/u],
  [/^()((?:第[\d一二三四五六七八九十]{1,3}[章节条]|[一二三四五六七八九十]{1,3}、)[^，。；]{1,24})$/, 7],
  [/^()【([^】]{1,24})】[:：]?$/, 8],
  [/^()(?:[问Q]\d{0,2}[:：]\s?(.{2,60})|(?:\d{1,2}[.、]\s?)?([^。！]{3,50}[?？]))$/, 9],
];
const LIST_ITEM = /^(?:[-*•·①-⑩]|[(（][\da-z一二三四五六七八九十]{1,2}[)）]|\d{1,2}[.、)）](?!\d))/;

/** A fault code with its meaning is a passage of its own. */
const CODED = /^[A-Z][A-Za-z-]{0,3}\d{1,4}[:：]/;

function headingIn(line: string): { depth: number; words: string } | undefined {
  for (const [pattern, depth] of HEADINGS) {
    const [, hashes = "", words, question] = pattern.exec(line) ?? [];
    if (words ?? question) return { depth: depth ?? hashes.length, words: words ?? question ?? "" };
  }
  return undefined;
}

/** Markdown's marks are dropped, and a 【heading】 that opens a sentence gets a line of its own. */
const linesOf = (content: string): string[] =>
  content
    .replace(/!\[[^\]\n]{0,200}\]\([^)\n]{0,500}\)|\*\*|^[-|: =]{3,}$|^```.*$|^\| ?| ?\|$/gm, "")
    .replace(/\[([^\]\n]{1,200})\]\(([^)\n]{1,500})\)/g, "$1（$2）")
    .replace(/(?<=^|[。；！] ?)(【[^】\n]{1,24}】)[:：]?/gm, "\n$1\n")
    .split(/\n|(?:(?<=。)|；)(?=[A-Z][A-Za-z-]{0,3}\d{1,4}[:：])/)
    .map((line) => line.trim())
    .filter(Boolean);

/** A line in pieces that fit: by sentence, else by clause, else anywhere. */
function piecesOf(line: string, stops = [/(?<=[。！？；])|(?<=[.!?] )/, /(?<=[，、,])/]): string[] {
  const [stop, ...finer] = stops;
  if (line.length <= LONGEST_PASSAGE) return [line];
  if (!stop) return line.match(new RegExp(`.{1,${LONGEST_PASSAGE}}`, "gu")) ?? [];
  return line.split(stop).flatMap((piece) => piecesOf(piece, finer));
}

/** A passage that begins inside a list or a table repeats the line that says what its rows are. */
function pack(lines: string[]): string[] {
  const texts = [""];
  let lead = "";
  for (const [at, line] of lines.entries()) {
    const isRow = line.includes(" | ");
    if (!isRow && !LIST_ITEM.test(line)) lead = "";
    // A list ends where the numbering that its lead was part of goes on.
    if (/^\d/.test(lead) && /^\d/.test(line) && !isRow) lead = "";
    const leads = /[:：]$/.test(line) || (isRow && !lines[at - 1]?.includes(" | "));
    for (const [place, piece] of piecesOf(line).entries()) {
      const open = texts.at(-1) ?? "";
      const needed = piece.length + (leads ? Math.min(LONGEST_LEAD, lines[at + 1]?.length ?? 0) : 0);
      if (
        open &&
        open !== lead &&
        (open.length + needed >= LONGEST_PASSAGE || (place === 0 && CODED.test(line)))
      )
        texts.push(leads ? "" : lead);
      const last = texts.pop() ?? "";
      texts.push(last + (last && (place === 0 || last === lead) ? "\n" : "") + piece);
    }
    if (leads) lead = line.length <= LONGEST_LEAD ? line : "";
  }
  return texts.filter(Boolean);
}

export function passagesIn(content: string): Passage[] {
  if (content.length <= LONGEST_PASSAGE && !/^[#【]/m.test(content) && !CODED.test(content))
    return [{ section: "", text: content }];
  const sections: { path: { depth: number; words: string }[]; lines: string[] }[] = [{ path: [], lines: [] }];
  const lines = linesOf(content);
  for (const [at, line] of lines.entries()) {
    const heading = lines[at + 1] ? headingIn(line) : undefined;
    const open = sections.at(-1);
    if (!heading) open?.lines.push(line.replace(/^[答A]\d{0,2}[:：]\s?/, ""));
    else {
      // A heading with nothing under it was a line of the text after all.
      const last = open?.path.at(-1);
      if (open && last && !open.lines[0] && last.depth >= heading.depth) {
        open.path = open.path.slice(0, -1);
        open.lines.push(last.words);
      }
      sections.push({
        path: [...(open?.path ?? []).filter(({ depth }) => depth < heading.depth), heading],
        lines: [],
      });
    }
  }
  return sections.flatMap(({ path, lines }) => {
    const section = path.slice(-2).map(({ words }) => words);
    return pack(lines).map((text) => ({ section: section.join(" · "), text }));
  });
}

/** What an encoder is told of a passage: its heading, which is often the very question, and then all of it. */
export function glossesOfPassage(title: string, { section, text }: Passage): string[] {
  const heading = section.split(" · ").at(-1) || title;
  return [heading, `${heading}：${text}`];
}

export const glossesOf = ({ title, content }: Knowledge): string[] =>
  passagesIn(content).flatMap((passage) => glossesOfPassage(title, passage));
