import { createInterface } from "node:readline";
import { z } from "zod";
import type { ResolvedModel } from "../resolve-model";
import { faultError } from "../wire/fault";
import { requestJson, type Server, sendRequest } from "../wire/send-request";
import { ollamaChatBody } from "./chat-body";

export interface OllamaListing {
  name: string;
  digest: string;
  bytes: number;
  /** Billions of parameters; 0 when unknown. */
  billions: number;
  /** It runs on Ollama's cloud, not on this server. */
  remote: boolean;
}

export interface OllamaDetails {
  /** Absent where the server is too old to say. */
  capabilities?: string[];
  trainedWindow?: number;
  /** It was trained to think before every answer, and ignores the switch. */
  onlyThinks?: boolean;
}

export interface PullProgress {
  status: string;
  completedBytes: number;
  totalBytes: number;
}

const LOAD_MS = 300_000;

const modelsSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      digest: z.string().default(""),
      size: z.number().default(0),
      remote_host: z.string().optional(),
      context_length: z.number().optional(),
      details: z.object({ parameter_size: z.string().optional() }).optional(),
    }),
  ),
});

export async function listOllamaTags(server: Server): Promise<OllamaListing[]> {
  return modelsSchema.parse(await requestJson(server, "/api/tags")).models.map((model) => {
    const size = model.details?.parameter_size ?? "";
    const billions = (Number.parseFloat(size) || 0) / (size.endsWith("M") ? 1000 : 1);
    return {
      name: model.name,
      digest: model.digest,
      bytes: model.size,
      billions,
      remote: !!model.remote_host,
    };
  });
}

const showSchema = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

export async function showOllamaModel(server: Server, model: string): Promise<OllamaDetails> {
  const shown = showSchema.parse(await requestJson(server, "/api/show", JSON.stringify({ model })));
  const length = shown.model_info?.[`${shown.model_info["general.architecture"]}.context_length`];
  const onlyThinks = /thinking/i.test(`${shown.model_info?.["general.finetune"]}`);
  return { capabilities: shown.capabilities, onlyThinks, trainedWindow: Number(length) || undefined };
}

/** The window that the model is running with, if it is loaded. */
export async function loadedOllamaWindow(server: Server, model: string): Promise<number | undefined> {
  const { models } = modelsSchema.parse(await requestJson(server, "/api/ps"));
  return models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}

export async function warmOllamaModel(model: ResolvedModel): Promise<void> {
  await requestJson(model, "/api/chat", ollamaChatBody(model, { prompt: [] }), LOAD_MS);
}

const pullSchema = z.object({
  status: z.string().default(""),
  digest: z.string().optional(),
  total: z.number().default(0),
  completed: z.number().default(0),
  error: z.string().optional(),
});

/** Downloads a model, yielding progress over all its layers. Throws Ollama's own message if it fails. */
export async function* pullOllamaModel(
  { baseUrl, apiKey }: Server,
  model: string,
  signal?: AbortSignal,
): AsyncGenerator<PullProgress> {
  const body = JSON.stringify({ model });
  const input = await sendRequest({ url: `${baseUrl}/api/pull`, apiKey, body, signal }).response;
  const layers = new Map<string, { total: number; completed: number }>();
  const sum = (field: "total" | "completed") =>
    [...layers.values()].reduce((n, layer) => n + layer[field], 0);
  try {
    for await (const line of createInterface({ input })) {
      const step = pullSchema.parse(JSON.parse(line || "{}"));
      if (step.error) throw faultError({ kind: "said", text: step.error });
      if (step.digest) layers.set(step.digest, step);
      yield { status: step.status, completedBytes: sum("completed"), totalBytes: sum("total") };
      if (step.status === "success") return;
    }
  } finally {
    input.destroy();
  }
  throw faultError({ kind: "broken", text: "下载中途断开" });
}
