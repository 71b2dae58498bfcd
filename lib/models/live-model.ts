import type { Lessons } from "./classify-failure";
import { type ModelHealth, trackHealth } from "./model-health";
import { type ModelSize, trackSize } from "./model-size";
import { createOllamaProvider } from "./ollama/provider";
import type { ResolvedModel } from "./resolve-model";
import { estimateShaped, shapeRequest } from "./shape-request";
import { createSlots, type Slots } from "./slots";
import type { ModelProfile } from "./types";
import { createOpenAiProvider } from "./wire/openai-provider";
import type { Provider } from "./wire/provider";

/** A model with all that the process has learned of it. Editing its entry or its key starts a fresh one. */
export interface LiveModel {
  model: ResolvedModel;
  provider: Provider;
  lessons: Lessons;
  size: ModelSize;
  health: ModelHealth;
  slots: Slots;
  /** For how many more replies text is held until `</think>`. Each such closer renews it. */
  holdForCloser: number;
  /** It is known to be able to think. */
  thinks?: boolean;
  /** It has answered with the switch that turns thinking off, and wrote no thinking into that answer. */
  obeysSwitch?: boolean;
  /** The greeting under way, which tells the owner whether it answers. */
  greeting?: Promise<unknown>;
  /** Ollama has been asked about it, and to load it. */
  inspected?: boolean;
  warmed?: boolean;
}

export function createLiveModel(model: ResolvedModel, now: () => number): LiveModel {
  const lessons: Lessons = {};
  return {
    model,
    provider: (model.provider === "ollama" ? createOllamaProvider : createOpenAiProvider)(model),
    lessons,
    size: trackSize(model, lessons, now),
    health: trackHealth(now),
    slots: createSlots(model.maxConcurrent, now),
    holdForCloser: 0,
  };
}

export function profileOf({ model, lessons, size }: LiveModel): ModelProfile {
  return {
    name: model.name,
    contextWindow: size.window(),
    inputLimit: size.inputLimit(),
    estimate: (request) => size.correct(estimateShaped(shapeRequest(request, model, lessons, true))),
  };
}
