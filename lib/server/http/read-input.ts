import { z } from "zod";
import { type ErrorCode, Refusal } from "./error-response";

const MAX_BODY_BYTES = 64 * 1024;

const chineseErrors = z.locales.zhCN().localeError;

/** Options for a zod `refine` whose failure has an error code of its own. */
export function refusedAs(code: ErrorCode): { params: { code: ErrorCode } } {
  return { params: { code } };
}

/** Refuses input that does not fit, naming the first field at fault. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input, { error: chineseErrors });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === "custom" && issue.params?.code) throw new Refusal(issue.params.code);
  const field = issue?.path.join(".").slice(0, 100) || "请求内容";
  throw new Refusal("invalid_request", { message: `${field}：${issue?.message}` });
}

/** Stops reading at the limit, whether or not the request declared its length. */
export async function readBody(request: Request, maxBytes: number, message?: string): Promise<Buffer> {
  const tooLarge = (): Refusal =>
    new Refusal("body_too_large", {
      message: message ?? `请求内容太大了，不能超过 ${Math.floor(maxBytes / 1024)} kB。`,
    });
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Never cancelled: that would close the socket before the refusal could be sent.
  const reader = request.body?.getReader();
  while (reader) {
    const { value } = await reader.read().catch(() => {
      throw new Refusal("invalid_request", { message: "请求内容没有传完。" });
    });
    if (!value) break;
    size += value.length;
    if (size > maxBytes) throw tooLarge();
    chunks.push(value);
  }
  return Buffer.concat(chunks);
}

/** No body at all reads as `{}`. */
export async function readJson<T>(
  request: Request,
  schema: z.ZodType<T>,
  maxBytes = MAX_BODY_BYTES,
): Promise<T> {
  const bytes = await readBody(request, maxBytes);
  let input: unknown;
  try {
    input = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes) || "{}");
  } catch {
    throw new Refusal("invalid_json");
  }
  return parseInput(schema, input);
}

/** A parameter with no value counts as absent. */
export function readQuery<T>(request: Request, schema: z.ZodType<T>): T {
  const given = [...new URL(request.url).searchParams].filter(([, value]) => value !== "");
  return parseInput(schema, Object.fromEntries(given));
}
