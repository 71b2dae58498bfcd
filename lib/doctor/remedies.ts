import type { FailureReason } from "@/lib/models/classify-failure";
import type { ResolvedModel } from "@/lib/models/resolve-model";
import type { Advice } from "./types";

export type ProbeFault = FailureReason | "missing_key" | "missing_address";

/** What a failed probe means, and what the owner can do about it. */
export function explainFault(reason: ProbeFault, detail: string, model: ResolvedModel): Advice {
  const isOllama = model.provider === "ollama";
  const variable = model.apiKeyEnv;
  const later = "稍后再试；如果经常出现，请在 roles.fallback 里加一个备用模型。";
  const checkPreset = "核对 provider、preset 和 model 是否与服务商一致。";
  const advice: Record<ProbeFault, [string, string]> = {
    missing_key: [`没有找到密钥 ${variable}，这个模型不会被调用`, `在 .env 里加一行 ${variable}=您的密钥`],
    missing_address: ["没有填写地址", "在 config.yaml 里给它加上 baseUrl，通常以 /v1 结尾。"],
    unreachable: [
      "连不上",
      isOllama ? "运行 ollama serve 启动 Ollama，并核对 baseUrl。" : "核对 baseUrl，并确认这台机器能访问它。",
    ],
    timeout: [
      "等待超时",
      "确认服务正常；机器较慢时，调大 firstTokenSeconds 和 stallSeconds，或换小一些的模型。",
    ],
    auth: [
      "密钥被拒绝",
      variable
        ? `核对 ${variable} 的值，以及它是否有权使用这个模型。`
        : "这个服务需要密钥：写进 .env，再用 apiKeyEnv 填上它的名字。",
    ],
    balance: ["账户余额不足", "到服务商处充值。"],
    not_found: [
      "找不到这个模型",
      isOllama ? `运行 ollama pull ${model.model}` : "核对 model 的拼写，以及 baseUrl 是否以 /v1 结尾。",
    ],
    rate_limit: ["请求过于频繁，被服务商限制", later],
    busy: ["服务正忙，或还在加载模型", later],
    server_error: ["服务出错", `查看模型服务的日志（内存不足时可调小 contextWindow）。${later}`],
    broken_stream: [
      "没有收到完整的回答",
      "核对 baseUrl 是否指向模型接口，并检查中间的代理是否支持流式输出。",
    ],
    empty: ["没有给出回答", "把 thinking 设为 off，或调大 maxOutputTokens；仍然不行就换一个模型。"],
    too_long: ["回答没写完就到了长度上限", "调大 maxOutputTokens。"],
    overflow: ["连很短的请求也放不下", "把 contextWindow 改成服务端的实际窗口，或调小 maxOutputTokens。"],
    moderation: ["请求被服务商的内容审核拦下", "联系服务商，或换一个模型。"],
    unsupported: ["服务不接受请求里的某一项", checkPreset],
    bad_request: ["服务拒绝了请求", checkPreset],
  };
  const [message, remedy] = advice[reason];
  return { message: detail ? `${message}（${detail}）` : message, remedy };
}
