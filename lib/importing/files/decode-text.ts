import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { InputProblem } from "../problems";
import type { Warn } from "../types";

const includeEncodings = ["utf-8", "gb18030", "utf-16", "utf-16-le", "utf-16-be"];

export function decodeText(bytes: Uint8Array, warn: Warn): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings, noMatchEncoding: "utf-8" });
  const text = iconv.decode(bytes, encoding ?? "utf-8").replace(/^\uFEFF/, "");
  if (encoding === "GB18030" && !/\p{Script=Han}/u.test(text.slice(0, text.search(/[\r\n]|$/)))) {
    warn("文件按 GB18030 编码读取。如果出现乱码，请另存为“CSV UTF-8”后重新导入。");
  }
  const damaged = text.indexOf("\uFFFD");
  if (damaged < 0) return text;
  const where = `文本的第 ${text.slice(0, damaged).split("\n").length} 行`;
  if (!isUtf8(bytes)) {
    throw new InputProblem(
      `${where}有无法识别的字符：文件的编码认不出来，或者已经损坏。请另存为 UTF-8 编码；表格可以用 Excel 另存为“CSV UTF-8”或 XLSX。`,
    );
  }
  warn(`${where}起有乱码（\uFFFD），可能在之前保存时就已损坏。`);
  return text;
}
