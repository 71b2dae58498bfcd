// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const INVISIBLE = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f\u200b\ufeff]/g;
const EMPTY = new Set(["-", "--", "—", "——", "－", "–", "null", "NULL", "\\N"]);

/** A cell's value without the guards that exporters put around it: ="123", a tab, an apostrophe. */
export function cleanCell(raw: string): string {
  if (raw === "") return raw;
  const text = raw.replace(INVISIBLE, "").replace(/\r\n?/g, "\n").trim();
  if (text.startsWith('="') && /^="([^"]|"")*"$/.test(text)) {
    return text.slice(2, -1).replaceAll('""', '"').trim();
  }
  // An apostrophe that has a partner opens a quotation, unless what follows needs guarding.
  if (text.startsWith("'") && (/^'\s*[=+\-@'＝＋－＠]/.test(text) || !text.includes("'", 1))) {
    return text.slice(1).trim();
  }
  return EMPTY.has(text) ? "" : text;
}
