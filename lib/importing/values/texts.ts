import { compile } from "html-to-text";
import { InputProblem, MAX_KNOWLEDGE_CHARS, quoted, tooMuchKnowledge } from "../problems";
import type { ValueType } from "./types";

const MAX_CODE_LENGTH = 200;
const MAX_LINE_LENGTH = 1000;
const MAX_TEXT_LENGTH = 20_000;

/** A code that a spreadsheet has formatted as a number: 13,800,001,234 or 100234.0. */
const AS_NUMBER = /^(\d{5,}\.00?|[1-9]\d{0,2}(,\d{3}){2,}(\.00?)?)$/;

const same = (text: string): string => text;

function within(text: string, limit: number): string {
  if (text.length > limit) throw new InputProblem(`内容有 ${text.length} 个字，超过 ${limit} 字的上限。`);
  return text;
}

/** A SKU, order number or the like, in which every digit counts. */
export const code: ValueType<string> = {
  read(original, { warn }) {
    const text = original
      .replace(/[０-９Ａ-Ｚａ-ｚ－]/g, (char) => char.normalize("NFKC"))
      .replace(AS_NUMBER, (number) => number.replace(/\.00?$|,/g, ""));
    if (/^\d([.,]\d+)?e\+\d+$|^\d\.\d+e\d\d$/i.test(text)) {
      throw new InputProblem(
        `${quoted(text)}已被 Excel 改成科学计数法，后面的数字丢失了。请重新导出后直接导入，不要先用 Excel 保存；或先把这一列设为“文本”再填写。`,
      );
    }
    if (text.includes("\n")) throw new InputProblem(`${quoted(text)}里有换行，一格只能填一个。`);
    if (/^\d{15}0{3,}$/.test(text)) warn("长号码第 15 位之后全是 0，可能已被 Excel 改动，请核对。");
    if (/^[1-9]\d{0,2},\d{3}$/.test(text))
      warn("编码里有逗号，已照原样导入。如果是 Excel 加的千位分隔符，请去掉后重新导入。");
    return within(text, MAX_CODE_LENGTH);
  },
  write: same,
};

/** Thousands marked as in other countries' spreadsheets: 202.612.200.001, or with spaces. */
const GROUPED = /^[1-9]\d{0,2}([.\s]\d{3}){2,}(,00?)?$/;

/** A number that a shopper will type. A SKU is not one: 1.001.002 is a real code in many stock systems. */
export const serial: ValueType<string> = {
  read: (text, context) =>
    code.read(
      text.replace(GROUPED, (number) => number.replace(/,0+$|\D/g, "")),
      context,
    ),
  write: same,
};

export const phone: ValueType<string> = {
  read(text, context) {
    if (/^\d([.,]\d+)?e\+\d+$/i.test(text) || /^[\d\s*＊xX+()（）,，;；/转#０-９.-]+$/.test(text))
      return serial.read(text.replaceAll("\n", " "), context);
    const number = /(?<![\w=+/$#])1[\d*]{10}(?![\w=+/$#])/.exec(text);
    if (!number) context.warn("号码已加密或不是电话号码，没有导入。");
    return number?.[0] ?? null;
  },
  write: same,
};

export const line: ValueType<string> = {
  read: (text) => within(text.replace(/\s*\n\s*/g, " "), MAX_LINE_LENGTH),
  write: same,
};

/** A quote that was opened by mistake swallows the rows up to the next one, usually into a name. */
export const title: ValueType<string> = {
  read(text, context) {
    if (text.includes("\n"))
      context.warn("内容里有换行，已合成一行。如果它吞进了后面几行，请检查引号是否成对。");
    return line.read(text, context);
  },
  write: same,
};

export const list: ValueType<string[]> = {
  read: (text) => [
    ...new Set(
      text
        .split(/[|｜\n]/)
        .map((item) => item.trim())
        .filter(Boolean),
    ),
  ],
  write: (items) => items.join("|"),
  blank: () => [],
};

const HTML =
  /<\/?(p|br|div|span|img|a|b|i|u|em|strong|ul|ol|li|h[1-6]|table|tr|td|font|pre|hr|script|style|section|iframe|video|meta|html|body)(\s[^<>]*)?\/?>|<\/[a-z]+>|<!--|&(#\d+|#x[\da-f]+|[a-z]{2,6});/i;
const BLOCKS = /<(p|br|div|li|tr|h[1-6]|pre)\b/i;

const htmlToText = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  formatters: {
    cell(element, walk, builder) {
      walk(element.children, builder);
      builder.addInline(" ");
    },
  },
  selectors: [
    { selector: "a", options: { ignoreHref: true } },
    { selector: "ul", options: { itemPrefix: "· " } },
    ...["img", "script", "style", "iframe", "noscript", "hr"].map((selector) => ({
      selector,
      format: "skip",
    })),
    ...["h1", "h2", "h3", "h4", "h5", "h6", "tr", "table"].map((selector) => ({ selector, format: "block" })),
    ...["td", "th"].map((selector) => ({ selector, format: "cell" })),
  ],
});

/** Text as it is, or the words of HTML. */
export function plainText(text: string): string {
  if (!HTML.test(text)) return text;
  const words = htmlToText(BLOCKS.test(text) ? text : text.replaceAll("\n", "<br>"));
  return (
    text.startsWith("<pre>") ? words : words.replaceAll("\u00a0", " ").replace(/\s*\n\s*/g, "\n")
  ).trim();
}

export const richText: ValueType<string> = {
  read(original, { warn }) {
    const text = plainText(original);
    if (text.length > MAX_TEXT_LENGTH) warn(`内容过长，只保留了前 ${MAX_TEXT_LENGTH} 个字。`);
    return text.slice(0, MAX_TEXT_LENGTH).trim() || null;
  },
  // Text that looks like markup is written as markup for that text, so that it comes back the same.
  write: (text) =>
    HTML.test(text) ? `<pre>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>` : text,
};

/** Knowledge is never cut short: half a rule is another rule. */
export const wholeText: ValueType<string> = {
  read(original) {
    const text = plainText(original).trim();
    if (text.length > MAX_KNOWLEDGE_CHARS) throw new InputProblem(tooMuchKnowledge(text.length));
    return text || null;
  },
  write: richText.write,
};

/** Each is read as a code, so that one which a spreadsheet has damaged is refused. */
export const codes: ValueType<string[]> = {
  ...list,
  read: (text, context) => (list.read(text, context) ?? []).flatMap((one) => code.read(one, context) ?? []),
};

export const link: ValueType<string> = {
  read(text, { warn }) {
    const address = text.replace(/^\/\/|^(?=www\.|[\w.-]+\.(com|cn|net)\/)/i, "https://");
    if (/^https?:\/\//i.test(address) ? URL.canParse(address) : /^\/(?![/\\])/.test(address)) return address;
    warn("不是 http:// 或 https:// 开头的网址，这一格没有导入。");
    return null;
  },
  write: same,
};

/** The first of a list of pictures, however the list is written. */
export const picture: ValueType<string> = {
  read(text, context) {
    const [first] = text.replace(/^\[\s*"?|"?\s*\]$/g, "").split(/"?\s*[,，;；|\s]\s*"?(?=https?:|\/\/)|\|/);
    return first ? link.read(first.replaceAll("\\/", "/"), context) : null;
  },
  write: same,
};
