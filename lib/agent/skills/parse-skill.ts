import { parseDocument } from "yaml";
import { z } from "zod";
import type { SkillFile } from "@/lib/config/types";

const BODY_CHARS = 4000;

const names = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.string()));

const frontMatter = z.object({
  name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "只能用小写字母、数字和连字符"),
  description: z.string().min(1).max(200),
  tools: names.default([]),
  env: names.default([]),
  /** Absent: everywhere. */
  environments: names.optional(),
  /** A slash command's name, or true for the skill's own. */
  command: z.union([z.boolean(), z.string().regex(/^[^\s/]{1,20}$/)]).default(false),
  /** The message that the command stands for when nothing follows it. */
  prompt: z.string().max(200).optional(),
});

export type Skill = z.infer<typeof frontMatter> & { body: string };

/** A skill, or why its file cannot be one. */
export function parseSkill({ text }: SkillFile): Skill | { problem: string } {
  const [, head, body = ""] =
    /^\s*---[ \t]*\r?\n([\s\S]*?)\r?\n---[ \t]*(?:\r?\n|$)([\s\S]*)$/.exec(text) ?? [];
  if (head === undefined) return { problem: "文件应以两行 --- 之间的 name 和 description 开头" };
  const document = parseDocument(head);
  const [error] = document.errors;
  if (error)
    return { problem: `第 ${(error.linePos?.[0].line ?? 0) + 1} 行的 YAML 格式有误（${error.code}）` };
  let written: unknown;
  try {
    written = document.toJS();
  } catch {
    return { problem: "开头的 YAML 引用了不存在的别名" };
  }
  const fields = frontMatter.safeParse(written, { error: z.locales.zhCN().localeError });
  if (!fields.success)
    return {
      problem: fields.error.issues.map(({ path, message }) => `${path.join(".")}：${message}`).join("；"),
    };
  if (!body.trim()) return { problem: "--- 之后没有正文" };
  if (body.length > BODY_CHARS) return { problem: `正文超过 ${BODY_CHARS} 字` };
  return { ...fields.data, body: body.trim() };
}
