import { SMALL_WINDOW } from "@/lib/agent/briefing";
import type { Config } from "@/lib/config/schema";
import { SUGGESTED_MODEL } from "@/lib/models/ollama/discover";
import { RUNS_ON_REMEDY } from "./remedies";
import type { Advice, Diagnosis, ModelReport } from "./types";

const SLOW_MS = 5000;
/** The least that a question and its look-ups need beside the fixed part of the prompt. */
const ROOM_FOR_A_TURN = 300;

const hasRoom = (model: ModelReport) => model.fixedTokens + ROOM_FOR_A_TURN <= model.inputLimit;

export const canAnswer = (model: ModelReport): boolean =>
  model.roles.some((role) => role !== "compression") && !model.probe.failure && hasRoom(model);

function stoppingFault(model: ModelReport): Advice | undefined {
  if (model.probe.failure || hasRoom(model)) return model.probe.failure ?? undefined;
  return {
    message: `系统提示和工具已占约 ${model.fixedTokens} token，而它一次只能接收 ${model.inputLimit}，放不下一轮对话`,
    remedy: "调大“上下文窗口”，或在“导购能做的事”里少开几个工具集。",
    keys: "contextWindow、maxRequestTokens、toolsets",
  };
}

function weaknesses(model: ModelReport, main: ModelReport | undefined, config: Config): Advice[] {
  const { probe, roles, contextWindow, inputLimit } = model;
  const chats = roles.some((role) => role !== "compression");
  const useHermes = model.toolCalls === "native" ? "把“工具调用方式”改为“写在提示词里”，或" : "";
  const checks: [applies: unknown, message: string, remedy: string, keys?: string][] = [
    [roles.length === 0, "没有担任任何角色，对话不会用到它", "在“模型分工”里给它一个位置。", "roles"],
    [
      probe.realWindow && probe.realWindow < contextWindow,
      `配置的窗口是 ${contextWindow}，实际只有 ${probe.realWindow}`,
      `把“上下文窗口”改为 ${probe.realWindow}，或调大服务端的窗口。`,
      "contextWindow",
    ],
    [
      roles.includes("default") && contextWindow < SMALL_WINDOW,
      "窗口小于 8K，只能使用核心工具，技能不会启用",
      "如果内存允许，把“上下文窗口”调到 8192 或更大。",
      "contextWindow",
    ],
    [
      main && roles.includes("fallback") && inputLimit < main.inputLimit,
      `备用模型的窗口偏小：一次只能接收 ${inputLimit} token，默认模型是 ${main?.inputLimit}；长对话会跳过它，或先缩短再交给它`,
      "调大它的“上下文窗口”，或换一个窗口不小于默认模型的备用模型。",
      "contextWindow",
    ],
    [
      main && roles.includes("compression") && inputLimit < main.inputLimit,
      `压缩模型的窗口偏小：一次只能接收 ${inputLimit} token，默认模型是 ${main?.inputLimit}；它可能读不完要压缩的对话`,
      "调大它的“上下文窗口”，或换一个窗口不小于默认模型的压缩模型。",
      "contextWindow",
    ],
    [
      probe.toolCall !== "not-tried" && !probe.streaming,
      "回答是一次性返回的，顾客要等它全部写完",
      "检查中间的网关或代理是否关闭了流式输出。",
    ],
    [
      chats && (probe.firstTokenMs ?? 0) > SLOW_MS,
      `第一个字等了 ${Math.round((probe.firstTokenMs ?? 0) / 1000)} 秒`,
      "换小一些的模型、使用显卡，或改用云端模型。",
    ],
    [
      chats && ["wrong", "none", "unsupported"].includes(probe.toolCall),
      `${probe.toolCall === "unsupported" ? "不支持工具调用" : "没有正确完成中文工具调用"}，只能依据系统预先查到的资料回答`,
      `${useHermes}换一个擅长调用工具的模型，如 ${SUGGESTED_MODEL}。`,
      "toolCalls",
    ],
    [
      config.thinking === "off" && probe.thoughtAnyway,
      "已经选了“不思考”，它仍然在思考",
      "核对“服务商”是否选对，或换一个不思考的模型。",
      "preset",
    ],
    [
      probe.ranOn,
      "连问候也没写完就到了长度上限；没写完的回答不会给顾客看",
      RUNS_ON_REMEDY,
      "contextWindow、maxOutputTokens",
    ],
  ];
  return checks
    .filter(([applies]) => applies)
    .map(([, message, remedy, keys]) => ({ message, remedy, keys }));
}

/** A model's fault is an error only when no other model of the chain can answer in its place. */
export function modelDiagnoses(models: ModelReport[], config: Config): Diagnosis[] {
  const main = models.find(({ roles }) => roles.includes("default"));
  const level = models.some(canAnswer) ? "warning" : "error";
  const findings = models.flatMap((model): Diagnosis[] => {
    const subject = `模型 ${model.name}`;
    const fault = stoppingFault(model);
    const chats = model.roles.some((role) => role !== "compression");
    return [
      ...(fault
        ? [
            {
              level: chats ? level : "warning",
              subject,
              message: fault.message,
              remedy: fault.remedy,
              keys: fault.keys,
            } as const,
          ]
        : []),
      ...weaknesses(model, main, config).map((advice) => ({ level: "warning", subject, ...advice }) as const),
    ];
  });
  if (main || models.length === 0) return findings;
  const remedy = "在“模型分工”里选一个“默认模型”。";
  return [
    { level, subject: "roles", message: "配置了多个模型，但没有指定默认模型", remedy, keys: "roles.default" },
    ...findings,
  ];
}
