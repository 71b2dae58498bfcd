import type { ModelConfig } from "@/lib/config/schema";

/** A kind of server's habits. They are named in config.yaml, never guessed from a URL: gateways hide the upstream. */
export interface Preset {
  label: string;
  baseUrl?: string;
  /** Absent: judged by the address. */
  hosted?: boolean;
  contextWindow?: number;
  maxConcurrent?: number;
  /** Fields of the request that switch thinking off. Left out, a model does as it would by default. */
  thinkingOff?: Record<string, unknown>;
  /** Sent in their place to a model that refuses them without saying why. */
  thinkingLeast?: Record<string, unknown>;
  /** Which tool steps are replayed with their reasoning: all (empty if need be), this turn's, or none. */
  replayThinking: "always" | "turn" | "never";
  /** Fields sent with every request. */
  body?: Record<string, unknown>;
  /** Stands in for the thought signature of a call that another model made. */
  standInSignature?: string;
}

const templateSwitch = { chat_template_kwargs: { enable_thinking: false } };

export const presets: Record<NonNullable<ModelConfig["preset"]>, Preset> = {
  ollama: {
    label: "Ollama（/v1 接口）",
    baseUrl: "http://127.0.0.1:11434/v1",
    // /v1 cannot set the window, and takes a missing temperature for 1.0.
    contextWindow: 4096,
    body: { temperature: 0.6 },
    thinkingOff: { reasoning_effort: "none" },
    replayThinking: "never",
  },
  "llama.cpp": {
    label: "llama.cpp",
    baseUrl: "http://127.0.0.1:8080/v1",
    // Its slots by default. Further calls would wait in its own queue, where nobody takes turns.
    maxConcurrent: 4,
    thinkingOff: templateSwitch,
    replayThinking: "turn",
  },
  vllm: {
    label: "vLLM",
    baseUrl: "http://127.0.0.1:8000/v1",
    thinkingOff: templateSwitch,
    replayThinking: "turn",
  },
  deepseek: {
    label: "DeepSeek",
    baseUrl: "https://api.deepseek.com/v1",
    hosted: true,
    contextWindow: 65536,
    thinkingOff: { thinking: { type: "disabled" } },
    replayThinking: "always",
  },
  dashscope: {
    label: "阿里云百炼（DashScope）",
    baseUrl: "https://dashscope.aliyuncs.com/compatible-mode/v1",
    hosted: true,
    contextWindow: 32768,
    thinkingOff: { enable_thinking: false },
    replayThinking: "turn",
  },
  openrouter: {
    label: "OpenRouter",
    baseUrl: "https://openrouter.ai/api/v1",
    hosted: true,
    contextWindow: 32768,
    thinkingOff: { reasoning: { effort: "none" } },
    replayThinking: "turn",
  },
  // The switch differs by channel, so there is none to send.
  newapi: { label: "NewAPI", hosted: true, contextWindow: 32768, replayThinking: "turn" },
  gemini: {
    label: "Gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    hosted: true,
    contextWindow: 131072,
    thinkingOff: { reasoning_effort: "none" },
    thinkingLeast: { reasoning_effort: "low" },
    replayThinking: "never",
    standInSignature: "skip_thought_signature_validator",
  },
};

const nativeOllama: Preset = { label: "Ollama", thinkingOff: { think: false }, replayThinking: "turn" };
const unnamed: Preset = { label: "OpenAI 兼容接口", replayThinking: "turn" };

export function presetOf({ provider, preset }: Pick<ModelConfig, "provider" | "preset">): Preset {
  if (provider === "ollama") return nativeOllama;
  return preset ? presets[preset] : unnamed;
}
