import { normalize } from "@/db/shop/search/normalize";

/** A space parts thousands only in money, and not before a measure: ¥3 336, but ¥39 500克. */
const THOUSANDS = /(?<=\d),(?=\d{3}(?!\d))|(?<=[¥￥]\d{1,2})\s(?=\d{3}(?![\p{L}\d]))/gu;

/** Text as the checks read it: half-width, lower case and simplified, with no emphasis, separators or idle spaces. */
export function plainText(raw: string): string {
  // A Chinese comma between two numbers is no thousands separator, and normalizing would make it look like one.
  return normalize(raw.replace(THOUSANDS, ""))
    .replace(/(?<=\d)\*(?=\d)|(?<=\d\d(?:[cm]?m)?) ?x ?(?=\d)/g, "×")
    .replace(/[*`\p{Cf}]|\ufe0f|(?<![a-z\d])[ \t]+|[ \t]+(?![a-z\d])/gu, "");
}

export const pairsIn = (text: string): string[] =>
  (text.match(/\p{Script=Han}{2,}/gu) ?? []).flatMap((run) =>
    [...run].slice(1).map((_, at) => run.slice(at, at + 2)),
  );

const CONDITION =
  /如果|假如|要是|若|一旦|万一|除非|即使|无论|不管|如[需有遇您已未]|是否|能否|(.)[不没]\1|(?<![售稍然最随以])后$/;
const QUESTION = /[吗么嘛][^\p{L}\d]*$|\?|哪[款个种一]|多少|什么|怎么/u;
const NEGATION =
  /(?:没(?!问题|错)|未|无[法权]|暂无|唔|冇|不(?![过错仅但少锈到贵多粘限行]|用担心)|别(?![的款])|勿|并非|无(?![线理需门条]))[^但而却(]{0,14}$/;
const NEGATION_AFTER =
  /^.{0,6}?(?:没有|暂无|不(?:存在|支持|提供|了|能|可|行|对|是|确定|清楚|在.{1,8}[里内中])|无法|没查到|没写|未知|已结束|已过期)|^:无/;

/** Whether the words at a place in a clause are only asked about or supposed. */
export const isSupposed = (clause: string, start: number, end: number): boolean =>
  QUESTION.test(clause) ||
  CONDITION.test(clause.slice(0, start + 2)) ||
  /^.{0,12}的话|^了?[之以]?[后前时]/.test(clause.slice(end));

export const isNegated = (clause: string, start: number, end: number): boolean =>
  NEGATION.test(clause.slice(0, start)) || NEGATION_AFTER.test(clause.slice(end));

/** Whether the words at a place in a clause are neither denied, asked about nor supposed. */
export const isAsserted = (clause: string, start: number, { length }: string): boolean =>
  !isSupposed(clause, start, start + length) && !isNegated(clause, start, start + length);

/** The matches of a global pattern that a clause asserts. Most clauses have none, and `matchAll` copies its pattern. */
export const asserted = (clause: string, pattern: RegExp): RegExpExecArray[] =>
  clause.search(pattern) < 0
    ? []
    : [...clause.matchAll(pattern)].filter(({ 0: words, index }) => isAsserted(clause, index, words));

export const LINK = new RegExp(
  [
    "(?<=\\]\\()(?:[^()]|\\([^()]*\\))*(?=\\))",
    '(?:[a-z]{2,12}://|www\\.|mailto:|javascript:)[^\\s\\p{Script=Han}。、,“”「」【】<>()"|]*[a-z\\d/=#_-]',
    "(?<![a-z\\d.+-])(?:[\\w.+-]{1,64}@)?(?:[a-z\\d-]{1,63}\\.){1,5}(?:com|cn|net|org|top|xyz|shop|store|vip|cc|io|co|me|ly|link|site|app|info|example|test|[a-z]{2,}(?=/))(?![a-z])(?:/[\\w./?=&%#-]*)?",
    "(?<![\\w/\\p{Script=Han}])/[a-z]{3,}/[\\w./?=&%#-]+",
  ].join("|"),
  "gu",
);
