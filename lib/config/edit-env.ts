import { isDeepStrictEqual, parseEnv } from "node:util";
import type { Edited } from "./edit-config";

/** An undefined value removes the variable. */
export type EnvChanges = Record<string, string | undefined>;

/** One assignment, whose quoted value may span lines. */
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"[^"]*"|'[^']*'|`[^`]*`)?[^\n]*\n?/gm;

/** .env has no escapes, so each way of quoting is tried against the parser that will read it. */
function withVariable(before: string, name: string, value: string | undefined): string | undefined {
  const { [name]: _old, ...others } = parseEnv(before) as EnvChanges;
  const wanted = value === undefined ? others : { ...others, [name]: value };
  const rest = before.replace(ASSIGNMENT, (whole, found) => (found === name ? "" : whole));
  const ended = /(^|\n)$/.test(rest) ? rest : `${rest}\n`;
  const candidates =
    value === undefined
      ? [rest]
      : ["'", '"', "`"].map((quote) => `${ended}${name}=${quote}${value}${quote}\n`);
  return candidates.find((text) => isDeepStrictEqual({ ...parseEnv(text) }, wanted));
}

/** The text of .env with the changes made. Every value reads back exactly, or the edit is refused without quoting it. */
export function editEnvText(before: string, changes: EnvChanges): Edited {
  let text: string | undefined = before;
  for (const [name, value] of Object.entries(changes)) {
    if (/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(value ?? ""))
      return { refusal: "密钥里有换行或看不见的字符，请重新复制后再粘贴。" };
    text = withVariable(text, name, value);
    if (text === undefined)
      return { refusal: `无法把 ${name} 原样写进 .env：它的值或文件里已有的内容带有无法保存的引号。` };
  }
  return { text };
}
