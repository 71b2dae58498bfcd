// The model page's forms are saved whole, so each sends back a stamp of the settings that it was drawn from.
import { createHash } from "node:crypto";
import type { Config } from "@/lib/config/schema";
import { changedMeanwhile } from "./shown-values";

const SUBJECTS = {
  模型: ({ models }: Config, name: string) => models?.[name],
  模型分工: ({ roles }: Config) => [roles.default, roles.fallback, roles.compression],
  按意思查找: ({ encoder, roles }: Config) => [encoder, roles.embedding],
};

/** A digest, because an address may hold a secret. `name` is the model's. */
export function stampOf(config: Config, subject: keyof typeof SUBJECTS, name = ""): string {
  return createHash("sha256")
    .update(JSON.stringify([SUBJECTS[subject](config, name)]))
    .digest("base64url");
}

/** Refuses a form whose settings have changed since it was drawn. One that adds something has no stamp. */
export function staleRefusal(
  config: Config,
  subject: keyof typeof SUBJECTS,
  form: FormData,
): string | undefined {
  const stamp = form.get("stamp");
  const current = stampOf(config, subject, `${form.get("name") ?? ""}`);
  return stamp && stamp !== current ? changedMeanwhile(subject) : undefined;
}
