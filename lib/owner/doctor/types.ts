import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import type { Briefing } from "@/lib/agent/briefing";
import type { ModelConfig } from "@/lib/config/schema";

export interface Advice {
  message: string;
  /** In the words of the console's screens. */
  remedy: string;
  /** The keys of config.yaml that bear on it, for those who edit the file. */
  keys?: string;
}

/** An `error` stops the model's answers, and makes the command exit 1. */
export interface Diagnosis extends Advice {
  level: "error" | "warning";
  /** A file, a model or a skill. */
  subject: string;
}

/** What a model did when it was really asked. */
export interface Probe {
  /** Why it gave no answer. The other fields then say little. */
  failure: (Advice & { reason: string }) | null;
  streaming: boolean;
  firstTokenMs: number | null;
  /** What came of asking for a product in Chinese. */
  toolCall: "ok" | "wrong" | "none" | "unsupported" | "not-tried";
  /** It thought although it was asked not to. */
  thoughtAnyway: boolean;
  /** Its greeting ran into the output limit. */
  ranOn: boolean;
  /** Null where the server does not tell. */
  realWindow: number | null;
}

export interface ModelReport extends Pick<ModelConfig, "provider" | "model" | "toolCalls"> {
  name: string;
  server: string;
  /** Without credentials or a query. */
  address: string;
  roles: ("default" | "fallback" | "compression")[];
  hosted: boolean;
  /** Null when it uses none. Never the key itself. */
  key: { variable: string; source: ".env" | "environment" | "missing" } | null;
  contextWindow: number;
  inputLimit: number;
  /** What the system prompt and the tools cost it on every request. */
  fixedTokens: number;
  probe: Probe;
}

/** Plain data, safe to print and to send to the owner's browser. */
export interface DoctorReport {
  ok: boolean;
  mode: "model" | "basic";
  configVersion: string;
  /** Where a local Ollama was looked for; null when config.yaml names the models. */
  discovery: string | null;
  models: ModelReport[];
  tokensToday: { spent: number; limit: number };
  skills: Briefing["skills"];
  /** As the default model gets them. */
  tools: {
    count: number;
    tokens: number;
    offered: (Omit<LanguageModelV3FunctionTool, "type"> & { tokens: number })[];
    hidden: Briefing["hiddenTools"];
  };
  findings: Diagnosis[];
}
