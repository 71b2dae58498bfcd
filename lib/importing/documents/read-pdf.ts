// A PDF holds placed runs of glyphs. Paragraphs and headings are worked out from where they stand.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { getDocument, type PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { InputProblem, MAX_PDF_PAGES, TOO_MANY_PAGES } from "../problems";
import type { Warn } from "../types";

interface Line {
  text: string;
  size: number;
  y: number;
  right: number;
}

const HEADING_SIZE = 1.12;
const PAGE_NUMBER = /^[-—\s]*(?:第\s*)?\d{1,3}(?:\s*页)?(?:\s*[/，,]?\s*共?\s*\d{1,3}\s*页?)?[-—\s]*$/;
const OPENS_ITEM = /^(?:[-•·●■①-⑩]|[(（]?[\d一二三四五六七八九十]{1,2}[.、)）](?!\d)|[问答QA][:：])/;

async function linesOf(page: PDFPageProxy): Promise<Line[]> {
  const lines: Line[] = [];
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item) || !item.str.trim()) continue;
    const [x = 0, y = 0] = item.transform.slice(4);
    // Some fonts map common characters to the radicals that look the same. Word's bullets are private characters.
    const text = item.str
      .replace(/[\u2e80-\u2fdf]/g, (one) => one.normalize("NFKC"))
      .replace(/\p{Co}/gu, "•");
    const last = lines.at(-1);
    if (!last || Math.abs(last.y - y) > last.size / 2) {
      lines.push({ text, size: Math.round(item.height * 2) / 2, y, right: x + item.width });
      continue;
    }
    const gap = (x - last.right) / last.size;
    const parted = gap > 0.15 && /\w$/.test(last.text) && /^\w/.test(text);
    last.text +=
      (gap > 1.5 && !/^.{1,2}[.、]?$(?<![\p{L}\d])/u.test(last.text) ? " | " : parted ? " " : "") + text;
    last.right = x + item.width;
  }
  return lines;
}

/** Without page numbers, and what stands at the top or foot of most pages. */
function withoutFurniture(pages: Line[][]): Line[] {
  const edgesOf = (lines: Line[]): Line[] => {
    const placed = lines.toSorted((a, b) => a.y - b.y);
    return [placed[0] ?? [], placed.at(-1) ?? []].flat();
  };
  const edges = pages.flatMap(edgesOf);
  const repeats = ({ text }: Line): boolean =>
    edges.filter((other) => other.text === text).length > Math.max(1, pages.length / 2) && !!pages[1];
  const furniture = new Set(edges.filter((line) => PAGE_NUMBER.test(line.text) || repeats(line)));
  return pages.flat().filter((line) => !furniture.has(line));
}

function textOf(lines: Line[]): string {
  const letters = new Map<number, number>();
  for (const { size, text } of lines) letters.set(size, (letters.get(size) ?? 0) + text.length);
  const [[usual = 0] = []] = [...letters].sort(([, a], [, b]) => b - a);
  const headings = [...letters.keys()].filter((size) => size > usual * HEADING_SIZE).sort((a, b) => b - a);
  const margin = lines.reduce((most, { right }) => Math.max(most, right), 0);
  const pieces = lines.map(({ text, size }, at) => {
    const before = lines[at - 1];
    const wrapped =
      before?.size === size && margin - before.right < size * 3 && !/[。！？]$/.test(before.text);
    if (wrapped && !OPENS_ITEM.test(text) && !text.includes(" | "))
      return /[a-z,.]$/i.test(before.text) && /^[a-z]/i.test(text) ? ` ${text}` : text;
    const depth = Math.min(6, headings.indexOf(size) + 1);
    return `\n${depth ? `${"#".repeat(depth)} ` : ""}${text}`;
  });
  return pieces.join("");
}

export async function readPdf(bytes: Uint8Array, warn: Warn): Promise<string> {
  const library = dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json"));
  // Chinese fonts that a file does not embed are read through the library's character maps.
  const task = getDocument({ data: new Uint8Array(bytes), cMapUrl: `${library}/cmaps/`, verbosity: 0 });
  try {
    const pdf = await task.promise;
    if (pdf.numPages > MAX_PDF_PAGES) throw new InputProblem(TOO_MANY_PAGES);
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++)
      pages.push(await linesOf(await pdf.getPage(number)));
    const lines = withoutFurniture(pages);
    if (!lines[0])
      throw new InputProblem(
        "这个 PDF 里没有文字，可能是扫描件或图片。请先用 WPS 等软件识别成文字，或改用 Word 原稿。",
      );
    const blank = pages.filter(({ length }) => length === 0).length;
    if (blank > 0) warn(`有 ${blank} 页没有文字（可能是扫描的图片），这些页的内容没有导入。`);
    return textOf(lines);
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    throw new InputProblem(
      (error as Error).name === "PasswordException"
        ? "这个 PDF 加了密码。请打开后另存一份不带密码的。"
        : "这个 PDF 已损坏或没有下载完整，无法读取。",
    );
  } finally {
    await task.destroy();
  }
}
