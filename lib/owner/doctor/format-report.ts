import type { DoctorReport, ModelReport, Probe } from "./types";

const ROLES = { default: "默认", fallback: "备用", compression: "压缩" };
const KEY_SOURCES = { ".env": "来自 .env", environment: "来自进程的环境变量", missing: "未设置" };
const TOOL_CALLS: Record<Probe["toolCall"], string> = {
  ok: "正常",
  wrong: "参数不对",
  none: "没有调用",
  unsupported: "不支持",
  "not-tried": "未测试",
};

export function describeProbe({ failure, streaming, firstTokenMs, toolCall }: Probe): string {
  if (failure) return `未通过：${failure.message}`;
  if (toolCall === "not-tried") return TOOL_CALLS[toolCall];
  return `流式输出${streaming ? "正常" : "未生效"}，首字 ${firstTokenMs} 毫秒，中文工具调用${TOOL_CALLS[toolCall]}`;
}

/** A model's facts as labelled lines, for the command and the console alike. */
export function describeModel(model: ModelReport): [label: string, text: string][] {
  const { key, probe } = model;
  return [
    ["角色", model.roles.map((role) => ROLES[role]).join("、") || "无"],
    ["服务", `${model.server} ${model.address}（${model.provider}，${model.hosted ? "云端" : "自有机器"}）`],
    ["型号", `${model.model}${model.toolCalls === "hermes" ? "（Hermes 协议）" : ""}`],
    ["密钥", key ? `${key.variable}，${KEY_SOURCES[key.source]}` : "不使用"],
    [
      "窗口",
      `配置 ${model.contextWindow}，实际 ${probe.realWindow ?? "未知"}；每次最多发送 ${model.inputLimit} token，其中系统提示和工具约 ${model.fixedTokens}`,
    ],
    ["实测", describeProbe(probe)],
  ];
}

/** The findings come last, where a terminal leaves them in view. */
export function formatReport(report: DoctorReport): string {
  const { models, skills, tools, findings, tokensToday } = report;
  const count = (test: "loaded" | "exposed") => skills.filter((skill) => skill[test]).length;
  const lines = [
    `配置版本 ${report.configVersion}；今天已用 ${tokensToday.spent} / ${tokensToday.limit} token`,
    "",
    `模型：${models.length} 个${report.discovery ? `（在 ${report.discovery} 自动查找 Ollama）` : ""}`,
    ...models.flatMap((model) => [
      `  ${model.name}`,
      ...describeModel(model).map((line) => `    ${line.join("：")}`),
    ]),
    "",
    `技能：磁盘上 ${skills.length} 个，已加载 ${count("loaded")} 个，提供给模型 ${count("exposed")} 个`,
    ...skills.map(
      ({ name, file, source, exposed, reason }) =>
        `  ${exposed ? "✓" : "-"} ${name}（${source === "home" ? "" : "内置 "}${file}）${exposed ? "" : `：${reason}`}`,
    ),
    "",
    `工具：提供给模型 ${tools.count} 个，约 ${tools.tokens} token`,
    ...tools.offered.flatMap(({ name, description, inputSchema, tokens }) => [
      `  ✓ ${name}（约 ${tokens} token）：${description}`,
      `      ${JSON.stringify(inputSchema)}`,
    ]),
    ...tools.hidden.map(({ name, reason }) => `  - ${name}：${reason}`),
    "",
    findings.length > 0 ? `发现 ${findings.length} 个问题` : "没有发现问题",
    ...findings.flatMap(({ level, subject, message, remedy, keys }) => [
      `  ${level === "error" ? "✗ 故障" : "! 提醒"} ${subject}：${message}`,
      `      解决办法：${remedy}${keys ? `（config.yaml 里的 ${keys}）` : ""}`,
    ]),
    "",
    report.mode === "model"
      ? "结论：模型可以回答顾客。"
      : "结论：没有可用的模型，顾客得到的是基础模式的回答。",
  ];
  // A server's error text must not be able to steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}+/gu, " ")).join("\n");
}
