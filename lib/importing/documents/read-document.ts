import { parse } from "node:path";
import { decodeText } from "../files/decode-text";
import { DOCUMENT_TOO_LARGE, InputProblem, MAX_DOCUMENT_BYTES } from "../problems";
import type { ImportSource, Warn } from "../types";
import { readHtml } from "./read-html";

export interface Document {
  title: string;
  format: string;
  /** Plain text, with Markdown's headings. */
  text: string;
}

const TABLE_NAME = /\.([ct]sv|xlsx?|jsonl?|ndjson)$/i;
/** Excel saves its "Unicode text" as .txt. */
const TABLE_HEADER = /^.{0,40}(?:标题|问题)"?[\t,].{0,40}(?:内容|答案)/;
const PAGE = /^\s*<(?:!doctype html|html|head|body|\?xml|!--)/i;

async function readFormat({ name, bytes }: ImportSource, warn: Warn): Promise<Partial<Document> | undefined> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const signature = buffer.toString("hex", 0, 4);
  const isPdf = buffer.subarray(0, 1024).includes("%PDF-");
  const isWord = signature === "504b0304" && buffer.includes("word/document");
  if (
    !isPdf &&
    !isWord &&
    (TABLE_NAME.test(name) || (signature === "504b0304" && buffer.includes("xl/workbook")))
  )
    return undefined;
  if (bytes.length > MAX_DOCUMENT_BYTES) throw new InputProblem(DOCUMENT_TOO_LARGE);
  if (isPdf) return { format: "PDF", text: await (await import("./read-pdf")).readPdf(bytes, warn) };
  if (isWord) return { format: "Word", text: await (await import("./read-word")).readWord(bytes) };
  if (signature === "d0cf11e0" || signature === "7b5c7274")
    throw new InputProblem(
      "这是加了密码的文档，或旧版的 DOC、RTF、WPS 格式。请另存为不带密码的 DOCX 或 PDF。",
    );
  if (/^(504b0304|89504e47|ffd8ff|47494638|52494646|1f8b|52617221|377abcaf)/.test(signature))
    throw new InputProblem(
      "这是图片、压缩包或不支持的文档。请选择 PDF、Word（DOCX）、网页、Markdown 或文本文件。",
    );
  // A table's advice on saving is of no use for a document.
  const text = decodeText(bytes, (message) => message.includes("CSV") || warn(message));
  if (/\.html?$/i.test(name) || PAGE.test(text)) return { format: "网页", ...readHtml(text) };
  return TABLE_HEADER.test(text) ? undefined : { format: "文本", text };
}

/** A file as one document. Undefined when it is a table of entries. */
export async function readDocument(source: ImportSource, warn: Warn): Promise<Document | undefined> {
  const read = await readFormat(source, warn);
  if (!read) return undefined;
  const lines = (read.text ?? "").split(/\r\n|\n|\r/).map((line) => line.trimEnd());
  const text = lines
    .join("\n")
    .replace(/^---\n.{0,2000}?\n---\n/s, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (!/[\p{L}\p{N}]/u.test(text)) {
    const cause =
      read.format === "网页" ? "它的内容可能是图片，或由脚本加载。请把文字复制到文本文件里再导入。" : "";
    throw new InputProblem(`这个${read.format === "网页" ? "网页" : "文件"}里没有文字。${cause}`);
  }
  return {
    format: read.format ?? "",
    title: read.title?.trim().slice(0, 200) || parse(source.name).name,
    text,
  };
}
