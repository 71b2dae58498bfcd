import type { ConfigSnapshot } from "@/lib/config/types";
import type { Runtime } from "@/lib/server/runtime/runtime";

/** `model` when there is a model to try, whether or not it is answering just now. */
export function modeOf({ models }: Runtime, snapshot: ConfigSnapshot): "model" | "basic" {
  return models.profiles(snapshot, "chat").length > 0 ? "model" : "basic";
}
