import { createParser } from "eventsource-parser";
import type { ErrorBody, StreamChunk } from "@/lib/protocol/messages";
import type { Bridge } from "../loader/bridge";

/** A phone that changes networks leaves a connection silent, not closed. Resuming is always safe. */
const SILENCE_MS = 45_000;

/** Reads server-sent events, and tells whether it reached its end or broke off. */
export async function readStream<Chunk = StreamChunk>(
  response: Response,
  onChunk: (chunk: Chunk) => void,
): Promise<boolean> {
  const reader = response.body?.getReader();
  if (!reader) return false;
  let whole = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      if (data === "[DONE]") whole = true;
      else onChunk(JSON.parse(data));
    },
  });
  for (;;) {
    const watchdog = setTimeout(() => reader.cancel(), SILENCE_MS);
    try {
      const { done, value } = await reader.read();
      if (done) return whole;
      parser.feed(decoder.decode(value, { stream: true }));
    } catch {
      return whole;
    } finally {
      clearTimeout(watchdog);
    }
  }
}

const ANSWER_WITHIN_MS = 20_000;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export class ApiError extends Error {
  /** `status` is 0 when the server was not reached. */
  constructor(
    message: string,
    readonly status = 0,
    readonly code = "",
    readonly field?: string,
  ) {
    super(message);
  }

  /** Whether the same request may succeed a moment later. */
  get passing(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

export function asApiError(error: unknown): ApiError {
  return error instanceof ApiError ? error : new ApiError("网络不太好，请稍后再试");
}

export interface CallOptions {
  method?: string;
  body?: unknown;
  signal?: AbortSignal;
  /** Lets the request outlive the page. */
  keepalive?: boolean;
}

/** One request to Daogou. It never sends cookies, so blocking them changes nothing. */
export async function callServer(
  { origin }: Pick<Bridge, "origin">,
  path: string,
  { body, method = body ? "POST" : "GET", ...rest }: CallOptions = {},
  token?: string,
): Promise<Response> {
  const headers: Record<string, string> = {};
  const isFile = body instanceof Blob;
  if (body && !isFile) headers["content-type"] = "application/json";
  if (token) headers.authorization = `Bearer ${token}`;
  const answer = fetch(`${origin}/api${path}`, {
    ...rest,
    method,
    headers,
    body: isFile ? body : JSON.stringify(body),
    credentials: "omit",
  });
  // A dead network can leave a request hanging for minutes. Every request is safe to make again.
  const late = pause(ANSWER_WITHIN_MS * (isFile ? 3 : 1)).then(() => Promise.reject(new Error("No answer")));
  const response = await Promise.race([answer, late]);
  if (response.ok) return response;

  const { error }: Partial<ErrorBody> = await response.json().catch(() => ({}));
  if (error?.code !== "origin_not_allowed") {
    throw new ApiError(
      error?.message ?? "服务暂时不可用，请稍后再试",
      response.status,
      error?.code,
      error?.field,
    );
  }
  console.error(
    `[Daogou] This site may not embed the widget. Add ${location.origin} to shop.origins in Daogou's config.yaml.`,
  );
  throw new ApiError("本网站还没有开通在线咨询", response.status, error.code);
}
