import type { Lessons } from "./classify-failure";
import { type ModelHealth, trackHealth } from "./model-health";
import { createOllamaProvider } from "./ollama/provider";
import type { ResolvedModel } from "./resolve-model";
import { estimateShaped, shapeRequest } from "./shape-request";
import { createSlots, type Slots } from "./slots";
import type { ModelProfile } from "./types";
import { createOpenAiProvider } from "./wire/openai-provider";
import type { Provider } from "./wire/provider";

const MAX_DEFAULT_OUTPUT = 4096;
const REFUSAL_MEMORY_MS = 600_000;
/** Below this, a template's fixed text would swamp the measurement. */
const MIN_SAMPLE = 200;

/** A model's limits and its price in tokens. `plain` is always an estimate before correction. */
export interface ModelSize {
  window(): number;
  outputLimit(): number;
  inputLimit(): number;
  correct(plain: number): number;
  reported(plain: number, tokens: number): void;
  /** The server found a request of this size too large. */
  refused(plain: number): void;
}

function trackSize(model: ResolvedModel, lessons: Lessons, now: () => number): ModelSize {
  let ratio = 1;
  let refusal = { plain: Infinity, until: 0 };
  const window = () => Math.min(model.contextWindow, lessons.window ?? Infinity);
  const outputLimit = () =>
    Math.floor(Math.min(model.maxOutputTokens ?? Math.min(window() / 4, MAX_DEFAULT_OUTPUT), window() / 2));
  return {
    window,
    outputLimit,
    inputLimit() {
      const belowRefusal = now() < refusal.until ? Math.floor(refusal.plain * ratio * 0.9) : Infinity;
      return Math.min(window() - outputLimit(), model.maxRequestTokens ?? Infinity, belowRefusal);
    },
    correct: (plain) => Math.ceil(plain * ratio),
    reported(plain, tokens) {
      const seen = tokens / plain;
      // No tokenizer is this far off: the server left out a cached prefix, or made the number up.
      if (plain < MIN_SAMPLE || seen < 0.4 || seen > 4) return;
      // Guessing low costs a failed request and guessing high only some history, so rise at once and sink slowly.
      ratio = Math.max(seen, 0.8 * ratio + 0.2 * seen, 0.7);
    },
    refused(plain) {
      refusal = { plain, until: now() + REFUSAL_MEMORY_MS };
    },
  };
}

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
    vision: !!model.vision,
    reviewMs: model.reviews ? Math.ceil(model.timeouts.firstTokenMs / 2) : undefined,
    inputLimit: size.inputLimit(),
    estimate: (request) => size.correct(estimateShaped(shapeRequest(request, model, lessons, true))),
  };
}
