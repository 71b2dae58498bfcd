import type { LiveModel } from "../live-model";
import { showOllamaModel, warmOllamaModel } from "./api";

/** Learns, once, whether an Ollama model takes tools and thinks, and how long a window it was trained for. */
export async function inspectOllamaModel(live: LiveModel): Promise<void> {
  const { model, lessons } = live;
  if (model.provider !== "ollama" || model.lacks || live.inspected) return;
  const details = await showOllamaModel(model, model.model).catch(() => undefined);
  if (!details) return;
  live.inspected = true;
  if (details.capabilities) lessons.noTools = !details.capabilities.includes("tools");
  live.thinks ||= details.capabilities?.includes("thinking");
  if (details.onlyThinks) lessons.thinkingOff = {};
  // Ollama silently lowers a larger `num_ctx` to this.
  lessons.window ??= details.trainedWindow;
}

/** A load that fails is not repeated: it is heavy, and the first real call reports the cause. */
export async function warmOnce(live: LiveModel): Promise<void> {
  if (!live.inspected || live.warmed) return;
  live.warmed = true;
  await warmOllamaModel(live.model).catch(() => undefined);
}
