import type { ModelUse } from "@/lib/models/resolve-model";
import type { ModelProfile } from "@/lib/models/types";
import type { Turn } from "../types";

/** The models that may answer a turn, in order. None means basic mode. */
export function modelsFor({ models, snapshot, model }: Pick<Turn, "models" | "snapshot" | "model">): {
  use: ModelUse;
  profiles: ModelProfile[];
} {
  const use = model ? { name: model } : "chat";
  return { use, profiles: model === null ? [] : models.profiles(snapshot, use) };
}
