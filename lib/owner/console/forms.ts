import { z } from "zod";

export const succeeded = (message: string): ActionResult => ({ ok: true, message });

export const failed = (message: string): ActionResult => ({ ok: false, message });

/** Runs `work` on a form's parsed fields, or answers with the schema's first complaint. */
export async function withFields<Schema extends z.ZodType>(
  form: FormData,
  schema: Schema,
  work: (fields: z.output<Schema>) => Promise<ActionResult>,
): Promise<ActionResult> {
  const parsed = schema.safeParse(Object.fromEntries(form), {
    error: () => "提交的内容不完整或格式不对，请刷新页面后重试。",
  });
  return parsed.success ? work(parsed.data) : failed(parsed.error.issues[0]?.message ?? "");
}

/** A hidden field that holds JSON. What is not JSON is taken as absent. */
export const jsonField = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((text) => {
    try {
      return JSON.parse(String(text));
    } catch {
      return undefined;
    }
  }, schema);

/** What a form's action tells the person who submitted it. */
export interface ActionResult {
  ok: boolean;
  message: string;
}
