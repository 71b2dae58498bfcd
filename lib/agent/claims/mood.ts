// Whether words are asserted. Negations, questions and conditions claim nothing.
import type { Clause, Span } from "./types";

const CONDITION =
  /如果|假如|要是|倘若|若|一旦|万一|假设|除非|即使|无论|不管|如(?=[需有遇您已未果商订])|是否|能否|能不能|可不可以|有没有|是不是|会不会|要不要/;
const CONDITION_AFTER = /^[^,]{0,12}(?:的话|的情况|与否)|^了?[之以]?[后前时](?![天间])/;
const NEGATION =
  /(?:没(?!问题|错)|未|无法|无权|不(?![过错仅但少锈到贵多]|用担心|含糊)|别|勿|并非|暂无|无(?![线理需门条]))[^,但而却(]{0,14}$/;
const NEGATION_AFTER =
  /^[^,]{0,6}(?:没有|暂无|不存在|不支持|不提供|不了|无法|无效|不能|不可|不行|不对|不是|不准确|不属实|查不到|没查到|已结束|已过期)|^:无/;
const QUESTION = /[吗么嘛][^\p{L}\d]*$|哪[款个种一]|多少|什么|怎么/u;

export function isQuestion(plain: string, end: string): boolean {
  // 有现货哦要不要来一个？ asks only its second half, which CONDITION finds by position.
  return QUESTION.test(plain) || (/[?？]/.test(end) && !/要不要|需不需要|怎么样|如何/.test(plain));
}

export function isSupposed(
  { text, question }: Pick<Clause, "text" | "question">,
  { start, end }: Span,
): boolean {
  return question || CONDITION.test(text.slice(0, start + 2)) || CONDITION_AFTER.test(text.slice(end));
}

export function isNegated(text: string, { start, end }: Span): boolean {
  return NEGATION.test(text.slice(0, start).replace(/□+/g, "□")) || NEGATION_AFTER.test(text.slice(end));
}

export function isAsserted(clause: Pick<Clause, "text" | "question">, span: Span): boolean {
  return !isSupposed(clause, span) && !isNegated(clause.text, span);
}
