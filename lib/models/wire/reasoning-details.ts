import { randomUUID } from "node:crypto";
import type { JSONObject, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { LRUCache } from "lru-cache";
import { partsOf } from "../message-text";
import { PROVIDER_KEY } from "./provider";

/** A block of OpenRouter's `reasoning_details`, which must come back unchanged with a call's result. */
export type Detail = JSONObject;

const STREAMED_FIELDS: Record<string, string> = { "reasoning.text": "text", "reasoning.summary": "summary" };

/** A block's words come in pieces and its signature last, and the signature covers them all. */
export function addDetail(details: Detail[], piece: Detail): void {
  const last = details.at(-1);
  const field = STREAMED_FIELDS[`${piece.type}`];
  if (!field || !last || last.type !== piece.type || last.index !== piece.index || last.signature) {
    details.push(piece);
    return;
  }
  const words = `${last[field] ?? ""}${piece[field] ?? ""}`;
  Object.assign(last, Object.fromEntries(Object.entries(piece).filter(([, value]) => value)), {
    [field]: words,
  });
}

export interface KeptDetails {
  /** Gives the id that a call carries in their place. */
  keep(details: Detail[]): string;
  restore(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt;
}

/** In memory only: they hold a model's words unmasked, and only the turn under way needs them. */
export function keepDetails(): KeptDetails {
  const kept = new LRUCache<string, Detail[]>({
    ttl: 30 * 60_000,
    maxSize: 16_000_000,
    sizeCalculation: (details) => JSON.stringify(details).length,
  });
  return {
    keep(details) {
      const id = randomUUID();
      kept.set(id, details);
      return id;
    },
    restore: (prompt) =>
      prompt.map((message) => {
        const [call] = partsOf(message, "tool-call");
        const reasoning_details = call && kept.get(`${call.providerOptions?.[PROVIDER_KEY]?.detailsId}`);
        if (!reasoning_details) return message;
        const openaiCompatible = { ...message.providerOptions?.openaiCompatible, reasoning_details };
        return { ...message, providerOptions: { openaiCompatible } };
      }),
  };
}
