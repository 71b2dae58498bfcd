import { InputProblem, MAX_FILE_BYTES, TOO_LARGE } from "../problems";
import type { HeaderScore } from "../table/find-table";
import type { Sheet } from "../table/types";
import type { ImportSource, Warn } from "../types";
import { decodeText } from "./decode-text";
import { readCsv } from "./read-csv";
import { readJson } from "./read-json";
import { readMarkdown } from "./read-markdown";

const RESAVE = "请用 Excel 或 WPS 打开，另存为不带密码的 XLSX 或 CSV。";

/** Reads a file by what it holds, since exporters name their files loosely. */
export async function readSheets(
  { kind, name, bytes }: ImportSource,
  score: HeaderScore,
  warn: Warn,
): Promise<Sheet[]> {
  if (bytes.length > MAX_FILE_BYTES) throw new InputProblem(TOO_LARGE);
  const signature = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (signature === "504b0304") return (await import("./read-xlsx")).readXlsx(bytes, warn);
  if (signature === "d0cf11e0") throw new InputProblem(`这是旧版 XLS 或加了密码的文档。${RESAVE}`);
  if (/^(25504446|89504e47|ffd8ff|1f8b|52617221|377abcaf)/.test(signature)) {
    throw new InputProblem(
      "这是 PDF、图片或压缩包。请选择 CSV、TSV、XLSX 或 JSON 文件；PDF 可以作为“知识”导入。",
    );
  }
  const text = decodeText(bytes, warn);
  const start = text.slice(0, 1000).trimStart();
  if (
    /\.(md|markdown)$/i.test(name) ||
    (kind === "policies" && !/\.[ct]sv$/i.test(name) && /^#+ /.test(start))
  ) {
    if (kind !== "policies") throw new InputProblem("Markdown 文件只能作为店铺政策或知识导入。");
    return [readMarkdown(text, warn)];
  }
  if (/\.(jsonl?|ndjson)$/i.test(name) || /^(\{\s*"|\[\s*[[{])/.test(start)) return [readJson(text)];
  if (/^<(\?xml|!doctype|html|table|meta)/i.test(start))
    throw new InputProblem(`这是网页或 XML 格式的表格。${RESAVE}`);
  return [readCsv(text, score, warn)];
}
