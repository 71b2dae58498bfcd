import { isUtf8 } from "node:buffer";
import { InputProblem } from "../problems";
import type { Warn } from "../types";

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // UTF-16 without its mark: separators and digits leave a zero in every other byte.
  const start = bytes.subarray(0, 2000);
  const zerosAt = (parity: number) => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.max(even, odd) > start.length / 25) return odd > even ? "utf-16le" : "utf-16be";
  if (isUtf8(bytes)) return "utf-8";
  // UTF-8 that is damaged further down would otherwise pass for GB18030 nonsense.
  return /^\P{ASCII}{3}/u.test(firstNonAscii(bytes)) && !firstNonAscii(bytes).includes("\uFFFD")
    ? "utf-8"
    : "gb18030";
}

function firstNonAscii(bytes: Uint8Array): string {
  const at = bytes.findIndex((byte) => byte > 0x7f);
  return new TextDecoder().decode(bytes.subarray(at, at + 24), { stream: true });
}

export function decodeText(bytes: Uint8Array, warn: Warn): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes).replace(/^\uFEFF/, "");
  const damaged = text.indexOf("\uFFFD");
  if (damaged >= 0) {
    const where = `文本的第 ${text.slice(0, damaged).split("\n").length} 行`;
    if (encoding === "utf-8" && isUtf8(bytes)) warn(`${where}起有乱码（\uFFFD），可能在之前保存时就已损坏。`);
    else
      throw new InputProblem(
        `${where}有无法识别的字符：文件的编码不是 UTF-8、GB18030 或 UTF-16，或者已经损坏。请用 Excel 另存为“CSV UTF-8”或 XLSX。`,
      );
  }
  if (encoding === "gb18030" && !/\p{Script=Han}/u.test(text.slice(0, text.search(/[\r\n]|$/)))) {
    warn("文件按 GB18030 编码读取。如果出现乱码，请另存为“CSV UTF-8”后重新导入。");
  }
  return text;
}
