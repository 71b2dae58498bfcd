import type { Preset } from "./presets";
import { isRecord, parseLooseJson } from "./repair/loose-json";
import type { Fault } from "./wire/fault";

interface Policy {
  action: "retry" | "compress" | "fallback";
  /** The model rests at once for this long, unless the server names a time. */
  restMs?: number;
  /** It counts towards a rest. What one shopper's words can cause does not. */
  strike?: boolean;
}

const POLICIES = {
  overflow: { action: "compress" },
  unsupported: { action: "retry" },
  empty: { action: "retry", strike: true },
  too_long: { action: "retry" },
  server_error: { action: "retry", strike: true },
  broken_stream: { action: "retry", strike: true },
  unreachable: { action: "fallback", strike: true },
  timeout: { action: "fallback", restMs: 30_000 },
  busy: { action: "fallback", restMs: 5000 },
  rate_limit: { action: "fallback", restMs: 20_000 },
  balance: { action: "fallback", restMs: 300_000 },
  auth: { action: "fallback", restMs: 60_000 },
  not_found: { action: "fallback", strike: true },
  moderation: { action: "fallback" },
  bad_request: { action: "fallback" },
} satisfies Record<string, Policy>;

export type FailureReason = keyof typeof POLICIES;

export interface Failure extends Policy {
  reason: FailureReason;
  /** For the owner; holds no key. */
  detail: string;
  retryAfterMs?: number;
  /** What to do differently with this server from now on. */
  lessons?: Lessons;
  /** The window that overflowed may have held other calls too. */
  sharedWindow?: boolean;
}

const JUDGED_LENGTH = 4000;

/** An overflow is said in too many ways to list, but always as what is too much, near a word for excess. */
const SIZED =
  /context(?! deadline)|prompt|input(?![\w.]*\[)|\bmessages\b(?![.[])|(?<!max_|max_completion_)tokens\b|token (?:count|limit|length)|model length|上下文|输入|提示词|对话|token ?数|请求体/
    .source;
const EXCESS =
  /exceed|overflow|too[_ ](?:long|large|big|many)|(?:longer|greater|larger) than|must be <|超[过出长限]|[过太][长多]/
    .source;
const OVERFLOW = new RegExp(
  `(?:${SIZED})[^."。]{0,60}(?:${EXCESS})|(?:${EXCESS})[^."。]{0,40}(?:${SIZED})|` +
    /maximum (?:context|prompt|input) length|range of input length|reduce the length|request_too_large|max_(?:completion_)?tokens'? is too large/
      .source,
  "i",
);
/** Limits on use are told in the same words. */
const USAGE_LIMIT = /rate[_ ]?limit|per (?:min|day)|\bTP[MD]\b|quota|throttl|每分钟|频率|额度/i;
/** llama.cpp's slots share one window, and this is what all of them say when it is full. */
const SHARED_WINDOW = /context size has been exceeded/i;
const STATED_WINDOW =
  /(?:"n_ctx":\s*|maximum (?:context|prompt) length is |input length should be \[1, ?|tokens allowed \(|context size \(|model token limit: |tokens > )(\d+)/i;
/** `insufficient_quota` alone is not here: at DashScope it is a limit by the minute. */
const BALANCE =
  /arrearage|freetieronly|(额度|余额)(不足|已用尽)|欠费|insufficient[_ ](balance|credits?|user_quota)|more credits/i;
const NO_SUCH_MODEL = /model_not_found|model not exist|no available channel|无可用渠道|模型不存在/i;
const MODERATION = /data_?inspection_?failed|content[_ ](filter|policy|exists risk)|moderation|flagged|敏感/i;

/** A 400 that names a part of the request which can be sent another way. */
const LESSONS: [RegExp, Lessons][] = [
  [/not support tool|enable-auto-tool-choice|requires --jinja|support tool use/i, { noTools: true }],
  [
    /reasoning_content.*(passed back|missing|required)|missing.*reasoning_content/i,
    { replayThinking: "always" },
  ],
  [/reasoning_content/i, { replayThinking: "never" }],
  [/thinking|reasoning|chat_template_kwargs|\bthink\b/i, { thinkingOff: {} }],
];

const BY_STATUS: Record<number, FailureReason> = {
  401: "auth",
  402: "balance",
  403: "auth",
  404: "not_found",
  408: "server_error",
  // A per-minute cap below the request's size also gives 413, and waiting never helps.
  413: "overflow",
  429: "rate_limit",
  503: "busy",
  529: "busy",
};

const BY_KIND = {
  unreachable: "unreachable",
  timeout: "timeout",
  broken: "broken_stream",
  empty: "empty",
  long: "too_long",
} as const;

/** Servers put the error under `error` or at the top, and Gemini wraps it in an array. */
function readError(text: string): { message: string; code?: number } {
  if (/<(!doctype|html)\b/i.test(text)) return { message: "对方返回的是网页，不是模型的回答" };
  const [body] = /^\s*[[{]/.test(text) ? [parseLooseJson(text)].flat() : [];
  const error = isRecord(body) ? (body.error ?? body) : text;
  if (!isRecord(error)) return { message: `${error}` };
  const code = Number(error.code);
  return { message: `${error.message ?? text}`, code: code >= 400 && code < 600 ? code : undefined };
}

function readDelay({ retryAfter = "", text }: Fault, now: number): number | undefined {
  const seconds = /^[\d.]+$/.test(retryAfter)
    ? retryAfter
    : /(?:"retryDelay":\s*"|(?:retry|try again) in )([\d.]+)s/i.exec(text)?.[1];
  const ms = seconds ? Number(seconds) * 1000 : Date.parse(retryAfter) - now;
  return ms >= 0 ? ms : undefined;
}

function judge(
  text: string,
  status: number | undefined,
): Pick<Failure, "reason" | "lessons" | "sharedWindow"> {
  // First, because such an error may quote the shopper, whose words must not rest a model.
  if (MODERATION.test(text)) return { reason: "moderation" };
  if (BALANCE.test(text)) return { reason: "balance" };
  if (/insufficient[_ ]quota/i.test(text))
    return { reason: status && status !== 429 ? "balance" : "rate_limit" };
  if (NO_SUCH_MODEL.test(text)) return { reason: "not_found" };
  if (status !== 429 && OVERFLOW.test(text) && !USAGE_LIMIT.test(text)) {
    const window = Number(STATED_WINDOW.exec(text)?.[1]);
    const lessons = window >= 1024 ? { window } : undefined;
    return { reason: "overflow", lessons, sharedWindow: SHARED_WINDOW.test(text) };
  }
  const lessons = LESSONS.find(([pattern]) => pattern.test(text))?.[1];
  if (lessons && (lessons.noTools || status === 400 || status === 422))
    return { reason: "unsupported", lessons };
  if (/api[_ ]key[_ ](not valid|invalid)|invalid[_ ]api[_ ]?key/i.test(text)) return { reason: "auth" };
  if (!status) return { reason: USAGE_LIMIT.test(text) ? "rate_limit" : "server_error" };
  return { reason: BY_STATUS[status] ?? (status >= 500 ? "server_error" : "bad_request") };
}

/** The one place that turns an error into a reason and a next step. */
export function classifyFailure(fault: Fault, apiKey: string | undefined, now: number): Failure {
  const { message, code } = readError(fault.text);
  const status = fault.status ?? code;
  const verdict =
    fault.kind === "said"
      ? judge(fault.text.slice(0, JUDGED_LENGTH), status)
      : { reason: BY_KIND[fault.kind] };
  // Servers quote a refused key, whole or in part.
  const safe = (apiKey ? message.replaceAll(apiKey, "***") : message).replace(
    /\b(sk-|Bearer )[\w*.-]+/g,
    "***",
  );
  return {
    ...POLICIES[verdict.reason],
    ...verdict,
    detail: `${status ? `HTTP ${status} ` : ""}${safe}`.slice(0, 300).trim(),
    retryAfterMs: readDelay(fault, now),
  };
}

/** What a server has shown of itself, beyond its preset. */
export interface Lessons {
  noTools?: boolean;
  /** In place of the preset's switch; empty where none can be sent. */
  thinkingOff?: Preset["thinkingOff"];
  replayThinking?: Preset["replayThinking"];
  /** Its real window, where that is known. */
  window?: number;
}
