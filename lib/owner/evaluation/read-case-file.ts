import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { isNode, isSeq, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { decodeText } from "@/lib/importing/files/decode-text";
import { InputProblem } from "@/lib/importing/problems";
import { caseSchema } from "./case-schema";
import type { Fault } from "./faults";
import type { Case, Split } from "./types";

/** One conversation as it is written, or why it cannot be read. */
type Entry = {
  line?: number;
  value?: unknown;
  fault?: string;
  lineOf?(path: PropertyKey[]): number | undefined;
};

const chineseErrors = z.locales.zhCN().localeError;

const explain: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys") return `没有 ${issue.keys.join("、")} 这个字段，请检查拼写。`;
  if (issue.code !== "invalid_type") return chineseErrors(issue);
  if (issue.input === undefined) return "这一项必须填写。";
  return issue.expected === "string" ? "应为文字；纯数字请加上引号。" : chineseErrors(issue);
};

function readJsonLines(text: string): Entry[] {
  return text.split("\n").flatMap((written, index): Entry[] => {
    try {
      return written.trim() ? [{ line: index + 1, value: JSON.parse(written) }] : [];
    } catch {
      return [
        { line: index + 1, fault: "JSON 格式有误。每行写一段对话，请检查引号、逗号和括号；反斜杠要写两个。" },
      ];
    }
  });
}

function readYaml(text: string): Entry[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error)
    return [{ line: lineCounter.linePos(error.pos[0]).line, fault: `YAML 格式有误（${error.message}）。` }];
  if (!document.contents) return [];
  if (!isSeq(document.contents)) return [{ line: 1, fault: "文件应是对话的列表，每段对话以“- ”开头。" }];
  const lineAt = (path: PropertyKey[]): number => {
    const node = document.getIn(path, true);
    return isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : lineAt(path.slice(0, -1));
  };
  return (document.toJS() as unknown[]).map((value, index) => ({
    value,
    line: lineAt([index]),
    lineOf: (path) => lineAt([index, ...path]),
  }));
}

function readEntries(path: string): Entry[] {
  try {
    const text = decodeText(readFileSync(path), () => {});
    return /\.jsonl$/i.test(path) ? readJsonLines(text) : readYaml(text);
  } catch (error) {
    const { message } = error as Error;
    return [{ fault: error instanceof InputProblem ? message : `无法读取这个文件（${message}）。` }];
  }
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  const turn = path[0] === "turns" && typeof path[1] === "number" ? `第 ${path[1] + 1} 轮` : "";
  const field = path
    .slice(turn ? 2 : 0)
    .filter((key) => typeof key === "string")
    .join(".");
  const where = [turn, field].filter(Boolean).join("的 ");
  return where ? `${where}：${message}` : message;
}

function withTwin(chinese: Case): Case[] {
  if (!chinese.turns.every(({ en }) => en)) return [chinese];
  const turns = chinese.turns.map((turn) => ({ ...turn, say: turn.en ?? turn.say }));
  return [
    { ...chinese, twin: "zh" },
    { ...chinese, id: `${chinese.id}-en`, twin: "en", turns },
  ];
}

/** The cases of a JSONL or YAML file, each followed by its English twin. `usual.shop` is for those that name none. */
export function readCaseFile(
  folder: string,
  name: string,
  usual: { split: Split; shop: string },
): { cases: Case[]; faults: Fault[] } {
  const file = join(folder, name);
  const cases: Case[] = [];
  const faults: Fault[] = [];
  for (const { line, value, fault, lineOf } of readEntries(file)) {
    const { data, error } = caseSchema.safeParse(value, { error: explain });
    if (fault) faults.push({ file, line, message: fault });
    else if (data) {
      const { id = `${name.replace(/\.\w+$/, "")}-${line}`, kind: topic = parse(name).name, ...rest } = data;
      cases.push(...withTwin({ ...usual, ...rest, id, topic, place: { file, line } }));
    } else {
      for (const issue of error.issues) {
        const path =
          issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
        faults.push({ file, line: lineOf?.(path) ?? line, message: describeIssue(issue) });
      }
    }
  }
  return { cases, faults };
}
