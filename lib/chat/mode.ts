import type { ConfigSnapshot } from "@/lib/config/types";
import type { ChatServices } from "./services";

/** `model` when there is a model to try, whether or not it is answering just now. */
export function modeOf({ models }: ChatServices, snapshot: ConfigSnapshot): "model" | "basic" {
  return models.profiles(snapshot, "chat").length > 0 ? "model" : "basic";
}
