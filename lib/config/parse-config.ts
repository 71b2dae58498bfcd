import { isNode, LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { type Config, configSchema } from "./schema";
import type { ConfigProblem } from "./types";

export const CONFIG_FILE = "config.yaml";

const chineseErrors = z.locales.zhCN().localeError;

export function parseConfig(text: string): { config: Config } | { problems: ConfigProblem[] } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const problemAt = (offset: number, message: string): ConfigProblem => ({
    file: CONFIG_FILE,
    line: lineCounter.linePos(offset).line,
    message,
  });
  if (document.errors.length > 0) {
    return {
      problems: document.errors.map(({ pos, message }) => problemAt(pos[0], `YAML 格式有误：${message}`)),
    };
  }

  let written: unknown;
  try {
    // A key with nothing after it (`shop:`) means the same as no key.
    written = document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (error) {
    return { problems: [problemAt(0, `YAML 格式有误：${(error as Error).message}`)] };
  }
  const result = configSchema.safeParse(written ?? {}, { error: chineseErrors });
  if (result.success) return { config: result.data };

  const offsetOf = (path: PropertyKey[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return node.range[0];
    return path.length > 0 ? offsetOf(path.slice(0, -1)) : 0;
  };
  return {
    problems: result.error.issues.map((issue) => {
      const path =
        issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
      return problemAt(offsetOf(path), `${path.join(".") || CONFIG_FILE}：${issue.message}`);
    }),
  };
}

export function describeProblem({ file, line, message }: ConfigProblem): string {
  return `${file}${line ? ` 第 ${line} 行` : ""}：${message}`;
}
