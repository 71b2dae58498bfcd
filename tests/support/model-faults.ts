// Ways in which model servers fail. The bodies are model-written, after each server's source, docs or bug reports.
import type { ScriptedReply } from "./model-server";
import { choice, event } from "./model-wires";

const refuse = (status: number, body: unknown, headers?): ScriptedReply => ({
  http: { status, body, headers },
});
const openAi = (status: number, message: string, more = {}, headers?) =>
  refuse(status, { error: { message, ...more } }, headers);
const gemini = (code: number, message: string, more = {}) =>
  refuse(code, [{ error: { code, message, ...more } }]);
const half = "这是说到一半的话，然后";
const never = new Promise(() => {});

type Row = [name: string, reason: string, reply: ScriptedReply];

const onBothWires: Row[] = [
  ["an empty reply", "empty", {}],
  ["a whitespace reply", "empty", { text: " \n\n " }],
  ["thinking with no answer", "empty", { thinking: "让我想想。", end: "length" }],
  ["inline thinking that never closes", "empty", { text: "<think>让我想想。" }],
  ["a call with nothing readable in it", "empty", { text: "<tool_call>???</tool_call>" }],
  ["an answer cut at the output limit", "too_long", { text: `先说一句。${half}`, end: "length" }],
  ["a finish that is no plain end", "broken_stream", { text: half, end: "network_error" }],
  ["a dropped connection", "broken_stream", { text: half, end: "drop" }],
  ["a body with no last line", "broken_stream", { text: half, end: "close" }],
  [
    "a connection dropped after a call",
    "broken_stream",
    { toolCalls: [{ name: "request_handoff", input: {} }], end: "drop" },
  ],
  ["a line that is not JSON", "broken_stream", { text: half, raw: "data: {oops\n\n" }],
  ["an event with no end", "broken_stream", { text: half, raw: "a".repeat(600_000), end: "stall" }],
  ["a web page under HTTP 200", "broken_stream", refuse(200, "<html>登录</html>")],
  ["keep-alives and no token", "timeout", { hold: never }],
  ["a stall", "timeout", { text: half, end: "stall" }],
  ["a gateway's 502 page", "server_error", refuse(502, "<html>Bad Gateway</html>")],
  ["a redirect", "bad_request", refuse(301, "", { location: "/elsewhere" })],
];

const ollama: Row[] = [
  ["a model that is not pulled", "not_found", refuse(404, { error: "model 'x' not found" })],
  [
    "a full queue",
    "busy",
    refuse(503, { error: "server busy, please try again.  maximum pending requests exceeded" }),
  ],
  ["an error line", "server_error", { text: half, end: { error: "model runner has unexpectedly stopped" } }],
  ["an overflow", "overflow", refuse(400, { error: "the input length exceeds the context length" })],
  ["a model without thinking", "unsupported", refuse(400, { error: '"x" does not support thinking' })],
  ["a model without tools", "unsupported", refuse(400, { error: "x does not support tools" })],
];

const inspection = "Output data may contain inappropriate content.";

const openAiCompatible: Row[] = [
  [
    "Ollama /v1: [DONE] with no finish reason",
    "broken_stream",
    { text: half, raw: "data: [DONE]\n\n", end: "close" },
  ],
  [
    "llama.cpp: overflow",
    "overflow",
    openAi(400, "the request exceeds the available context size", {
      type: "exceed_context_size_error",
      n_ctx: 16384,
    }),
  ],
  ["llama.cpp: loading", "busy", openAi(503, "Loading model", { type: "unavailable_error" })],
  [
    "llama.cpp: an error field",
    "server_error",
    { text: half, raw: 'error: {"code":500,"message":"failed"}\n\n' },
  ],
  [
    "vLLM: overflow",
    "overflow",
    refuse(400, {
      object: "error",
      message: "This model's maximum context length is 16384 tokens. However, you requested 20000 tokens",
    }),
  ],
  [
    "vLLM: no parser flags",
    "unsupported",
    openAi(400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
  ],
  [
    "DeepSeek: reasoning not replayed",
    "unsupported",
    openAi(400, "The reasoning_content in the thinking mode must be passed back to the API."),
  ],
  ["DeepSeek: balance", "balance", openAi(402, "Insufficient Balance")],
  [
    "DeepSeek: no capacity",
    "server_error",
    { text: half, raw: choice({}, "insufficient_system_resource"), end: "close" },
  ],
  ["DashScope: overflow", "overflow", openAi(400, "Range of input length should be [1, 30720]")],
  [
    "DashScope: unpaid",
    "balance",
    openAi(400, "Access denied, please make sure your account is in good standing.", { code: "Arrearage" }),
  ],
  ["DashScope: moderation", "moderation", refuse(400, { code: "DataInspectionFailed", message: inspection })],
  [
    "DashScope: moderation in mid-stream",
    "moderation",
    { text: half, end: { error: { code: "data_inspection_failed", message: inspection } } },
  ],
  [
    "DashScope: a refused thinking switch",
    "unsupported",
    openAi(400, "The value of the enable_thinking parameter is restricted to True."),
  ],
  [
    "OpenRouter: a JSON error under HTTP 200",
    "rate_limit",
    openAi(200, "Provider returned error", { code: 429 }),
  ],
  [
    "OpenRouter: overflow under HTTP 200",
    "overflow",
    { end: { error: { code: 400, message: "This endpoint's maximum context length is 16384 tokens." } } },
  ],
  [
    "OpenRouter: an error beside a choice",
    "server_error",
    {
      text: half,
      raw: event({
        error: { code: "server_error", message: "Provider disconnected" },
        choices: [{ delta: {}, finish_reason: "error" }],
      }),
    },
  ],
  ["OpenRouter: credit", "balance", openAi(402, "This request requires more credits")],
  ["OpenRouter: Retry-After", "rate_limit", openAi(429, "Rate limit exceeded", {}, { "retry-after": "30" })],
  ["NewAPI: no credit", "balance", openAi(403, "用户额度不足, 剩余额度: ¥0")],
  [
    "Gemini: overflow",
    "overflow",
    gemini(400, "The input token count (20000) exceeds the maximum number of tokens allowed (16384)."),
  ],
  [
    "Gemini: a delay in the body",
    "rate_limit",
    gemini(429, "You exceeded your current quota", { details: [{ retryDelay: "40s" }] }),
  ],
  ["Gemini: a bad key", "auth", gemini(400, "API key not valid. Please pass a valid API key.")],
  [
    "Gemini: a missing signature",
    "bad_request",
    gemini(400, "Function call is missing a thought_signature in functionCall parts."),
  ],
  [
    "a per-minute cap below the request",
    "overflow",
    openAi(413, "Request too large on tokens per minute (TPM): Limit 6000, Requested 9000", {
      code: "rate_limit_exceeded",
    }),
  ],
  [
    "a 400 for bad arguments",
    "bad_request",
    openAi(400, "Invalid 'tool_calls[0].function.arguments': string too long, exceeds the maximum length"),
  ],
  [
    "DashScope: a limit by the minute",
    "rate_limit",
    openAi(429, "Allocated quota exceeded, please increase your quota limit.", {
      code: "insufficient_quota",
    }),
  ],
  [
    "DashScope: a spent free tier",
    "balance",
    openAi(403, "The free tier of the model has been exhausted.", { code: "AllocationQuota.FreeTierOnly" }),
  ],
  ["llama.cpp: a full shared window", "overflow", openAi(500, "Context size has been exceeded.")],
  [
    "NewAPI: a wrong model name",
    "not_found",
    openAi(503, "分组 default 下模型 x 无可用渠道", { code: "model_not_found" }),
  ],
  ["GLM: a filtered reply", "moderation", { text: half, raw: choice({}, "sensitive"), end: "close" }],
  [
    "GLM: overflow as a finish",
    "overflow",
    { text: half, raw: choice({}, "model_context_window_exceeded"), end: "close" },
  ],
  ["a refused key", "auth", openAi(401, "Incorrect API key provided")],
  ["a filtered reply", "moderation", { text: half, end: "content_filter" }],
];

/** `entry` names the scripted server's config for the fault's wire. */
export const modelFaults = (
  [
    ["ollamaConfig", [...onBothWires, ...ollama]],
    ["config", [...onBothWires, ...openAiCompatible]],
  ] as const
).flatMap(([entry, rows]) =>
  rows.map(([name, reason, reply]) => ({
    name: `${entry === "config" ? "OpenAI wire" : "Ollama"}, ${name}`,
    reason,
    reply,
    entry,
    // Only a fault that is a silence gets short timeouts, so that a slow machine cannot turn others into one.
    timeouts: reason === "timeout" ? { firstTokenSeconds: 0.2, stallSeconds: 0.1 } : {},
  })),
);
