import type { FailureReason } from "@/lib/models/classify-failure";
import type { ResolvedModel } from "@/lib/models/resolve-model";
import type { Advice } from "./types";

export type ProbeFault = FailureReason | "missing_key" | "missing_address";

export const RUNS_ON_REMEDY = "在“高级选项”里调大“上下文窗口”，或换一个不思考的模型。";

/** What a failed call means, and what the owner can do about it. */
export function explainFault(reason: ProbeFault, detail: string, model: ResolvedModel): Advice {
  const isOllama = model.provider === "ollama";
  const variable = model.apiKeyEnv;
  const later = "稍后再试；如果经常出现，请再添加一个模型，在“模型分工”里设为备用。";
  const mismatch = ["核对“服务商”和“模型名称”是否选对、填对。", "provider、preset、model"] as const;
  const advice: Record<ProbeFault, readonly [message: string, remedy: string, keys?: string]> = {
    missing_key: [
      "没有找到密钥，这个模型不会被调用",
      `在“密钥”一栏粘贴密钥，或在 .env 里加一行 ${variable}=您的密钥`,
    ],
    missing_address: ["没有填写地址", "填上“接口地址”，通常以 /v1 结尾。", "baseUrl"],
    unreachable: [
      "连不上",
      isOllama
        ? "启动 Ollama，并核对“接口地址”。"
        : "核对“接口地址”，并确认那个服务已经启动、这台机器能访问它。",
      "baseUrl",
    ],
    timeout: ["等待超时", "确认服务正常；机器较慢时，换小一些的模型。", "firstTokenSeconds、stallSeconds"],
    auth: [
      variable ? "密钥被拒绝" : "这个服务需要密钥",
      "到服务商的网站复制密钥，粘贴到“密钥”一栏，并确认它有权使用这个模型。",
      variable ? `apiKeyEnv: ${variable}` : "apiKeyEnv",
    ],
    balance: ["账户余额不足，或免费额度已用完", "到服务商的网站充值，或开通按量付费。"],
    not_found: [
      "找不到这个模型",
      isOllama
        ? `核对“模型名称”，或在“本机的 Ollama”里下载它（也可以运行 ollama pull ${model.model}）。`
        : "核对“模型名称”的拼写，以及“接口地址”是否完整（通常以 /v1 结尾）。",
      "model、baseUrl",
    ],
    rate_limit: ["被服务商限制了用量", "稍后再试；如果一直这样，请到服务商的网站查看额度和余额。"],
    busy: ["服务正忙，或还在加载模型", later, "roles.fallback"],
    server_error: [
      "服务出错",
      model.hosted ? later : "查看模型服务的日志；内存不足时，在“高级选项”里调小“上下文窗口”。",
      model.hosted ? "roles.fallback" : "contextWindow",
    ],
    broken_stream: [
      "没有收到完整的回答",
      "核对“接口地址”是否指向模型接口，并检查中间的代理是否支持流式输出。",
      "baseUrl",
    ],
    empty: ["没有给出回答", "在“思考过程”里选“不思考”；仍然不行就换一个模型。", "thinking、maxOutputTokens"],
    too_long: ["回答太长", RUNS_ON_REMEDY, "contextWindow、maxOutputTokens"],
    overflow: [
      "请求超出了它的窗口",
      "在“高级选项”里把“上下文窗口”改成服务的实际窗口。",
      "contextWindow、maxOutputTokens",
    ],
    moderation: ["请求被服务商的内容审核拦下", "联系服务商，或换一个模型。"],
    unsupported: ["服务不接受请求里的某一项", ...mismatch],
    bad_request: ["服务拒绝了请求", ...mismatch],
  };
  const [message, remedy, keys] = advice[reason];
  return { message: detail ? `${message}（${detail}）` : message, remedy, keys };
}
