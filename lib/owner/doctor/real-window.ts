import { z } from "zod";
import { loadedOllamaWindow } from "@/lib/models/ollama/api";
import { presets } from "@/lib/models/presets";
import type { ResolvedModel } from "@/lib/models/resolve-model";
import { requestJson } from "@/lib/models/wire/send-request";

const size = z.number().nullish();
/** vLLM says `max_model_len` and OpenRouter `context_length`. */
const listSchema = z.object({
  data: z.array(z.object({ id: z.string(), max_model_len: size, context_length: size })),
});
const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: z.number() }) });

async function askWindow(model: ResolvedModel): Promise<number | null | undefined> {
  const root = { baseUrl: model.baseUrl.replace(/\/v1$/, ""), apiKey: model.apiKey };
  if (model.provider === "ollama" || model.preset === presets.ollama) {
    return loadedOllamaWindow(root, model.model);
  }
  if (model.preset === presets["llama.cpp"]) {
    return propsSchema.parse(await requestJson(root, "/props")).default_generation_settings.n_ctx;
  }
  const listed = listSchema
    .parse(await requestJson(model, "/models"))
    .data.find(({ id }) => id === model.model);
  return listed?.max_model_len ?? listed?.context_length;
}

/** The window by the server's own account, which most hosted services do not give. */
export async function readRealWindow(model: ResolvedModel): Promise<number | null> {
  return (await askWindow(model).catch(() => null)) ?? null;
}
