// What the model form offers. It runs in the browser too.
import type { ModelConfig } from "@/lib/config/schema";
import { presets } from "@/lib/models/presets";
import type { Field } from "./fields";

export interface Service extends Pick<ModelConfig, "provider" | "preset"> {
  id: string;
  label: string;
  /** Used when the address is left blank. */
  baseUrl?: string;
  needsKey?: boolean;
}

const named = Object.entries(presets).map(
  ([id, { label, baseUrl, hosted }]): Service => ({
    id,
    label,
    baseUrl,
    needsKey: hosted,
    provider: "openai-compatible",
    preset: id as Service["preset"],
  }),
);

export const SERVICES: Service[] = [
  ...named.filter(({ needsKey }) => needsKey),
  { id: "native-ollama", label: "Ollama（自己的电脑）", provider: "ollama" },
  ...named.filter(({ needsKey }) => !needsKey),
  { id: "other", label: "其他 OpenAI 兼容接口", provider: "openai-compatible" },
];

export function serviceIdOf({ provider, preset }: ModelConfig): string {
  return provider === "ollama" ? "native-ollama" : (preset ?? "other");
}

/** Named by their paths within an entry of `models`. */
export const ADVANCED_FIELDS: Field[] = [
  {
    name: "contextWindow",
    label: "上下文窗口（token）",
    kind: "number",
    unit: "token",
    placeholder: "留空用默认值",
  },
  {
    name: "toolCalls",
    label: "工具调用方式",
    kind: "choice",
    options: [
      ["native", "标准"],
      ["hermes", "写在提示词里（Hermes）"],
    ],
  },
  {
    name: "price.input",
    label: "输入单价（元 / 百万 token）",
    kind: "number",
    unit: "元",
    hint: "两个单价都填上，概览里就能看到花费。",
  },
  { name: "price.output", label: "输出单价（元 / 百万 token）", kind: "number", unit: "元" },
  { name: "vision", label: "这个模型能看图片", kind: "toggle", hint: "勾选后，顾客发的图片会交给它。" },
  {
    name: "review",
    label: "回答发出前让模型复核",
    kind: "choice",
    options: [
      ["", "自动（云端模型才复核）"],
      ["on", "复核"],
      ["off", "不复核"],
    ],
    hint: "复核能拦下编造的功能、材质和规定。每条回答要多调用一次模型，文字在核对完后一起出现。",
  },
];
