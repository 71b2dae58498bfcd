import { isDeepStrictEqual } from "node:util";
import type { ConfigChange } from "@/lib/config/edit-config";
import { editHome } from "@/lib/config/edit-home";
import type { Config, ModelConfig } from "@/lib/config/schema";
import { namesFor } from "@/lib/models/resolve-model";
import type { OwnerServices } from "@/lib/owner/services";
import type { ModelDraft } from "./model-draft";
import { countUses, dropSecrets, newVariable } from "./secrets";

// Each function gives the reason for a refusal, as `editHome` does.

export function defaultModelOf({ models = {}, roles }: Config): string | undefined {
  return namesFor("chat", Object.keys(models), { ...roles, fallback: [] })[0];
}

function changesUnder(path: string[], before: object, after: object): ConfigChange[] {
  const [old, next] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...next.keys(), ...old.keys()])]
    .filter((key) => !isDeepStrictEqual(old.get(key), next.get(key)))
    .map((key) => ({ path: [...path, key], value: next.get(key) }));
}

function freeName(models: object, wanted: string): string {
  let name = wanted;
  for (let count = 2; name in models; count++) name = `${wanted}-${count}`;
  return name;
}

export function saveModel(
  services: OwnerServices,
  { stored, entry, pastedKey, moved }: ModelDraft,
  makeDefault: boolean,
): string | undefined {
  const { config } = services.config.current();
  const name = stored?.name ?? freeName(config.models ?? {}, entry.model);
  const old = stored?.entry.apiKeyEnv;
  // A new key takes the old one's place only where it would take effect, and reach nothing else.
  const reusable = old && !moved && countUses(config, old) === 1 && !services.config.isSetByProcess(old);
  const variable = reusable ? old : newVariable("MODEL_KEY");
  const next: ModelConfig = pastedKey ? { ...entry, apiKeyEnv: variable } : entry;
  // Written out, because a lone model stops being the default once it has company.
  const main = makeDefault ? name : (defaultModelOf(config) ?? (stored ? undefined : name));
  return editHome(services, {
    config: [
      ...changesUnder(["models", name], stored?.entry ?? {}, next),
      ...changesUnder(["roles"], config.roles, { ...config.roles, default: main }),
    ],
    env: {
      ...(next.apiKeyEnv !== old && dropSecrets(config, [old])),
      ...(pastedKey && { [variable]: pastedKey }),
    },
  });
}

/** The first fallback takes over from a removed default. Removing the last model leaves basic mode. */
export function removeModel(services: OwnerServices, name: string): string | undefined {
  const { config } = services.config.current();
  const { models = {}, roles } = config;
  if (!Object.hasOwn(models, name)) return "这个模型已经被删除了，请刷新页面。";
  const [main, ...fallback] = namesFor("chat", Object.keys(models), roles).filter((other) => other !== name);
  const [compression, embedding] = [roles.compression, roles.embedding].map((one) =>
    one === name ? undefined : one,
  );
  return editHome(services, {
    config: [
      { path: ["models", name], value: undefined },
      ...changesUnder(["roles"], roles, { default: main, fallback, compression, embedding }),
    ],
    env: dropSecrets(config, [models[name]?.apiKeyEnv]),
  });
}

export function saveRoles(services: OwnerServices, roles: Config["roles"]): string | undefined {
  const before = services.config.current().config.roles;
  const fallback = [...new Set(roles.fallback)].filter((name) => name && name !== roles.default);
  return editHome(services, { config: changesUnder(["roles"], before, { ...before, ...roles, fallback }) });
}

/** `use` is `off`, `built-in`, or `model:` and the name of an entry. */
export function saveEncoder(
  services: OwnerServices,
  { use, model, mirror }: Record<"use" | "model" | "mirror", string>,
): string | undefined {
  const { encoder: old, roles, models = {} } = services.config.current().config;
  const embedding = /^model:(.+)/s.exec(use)?.[1];
  const talks = [roles.default, ...roles.fallback, roles.compression].includes(embedding);
  if (embedding && talks && Object.keys(models).length > 1)
    return `${embedding} 正在用来回答顾客。请另外添加一个向量模型。`;
  if (mirror && !/^https?:\/\/./.test(mirror)) return "镜像地址应以 https:// 开头。";
  const pooling = old !== "off" && (old?.model ?? "") === model ? old?.pooling : undefined;
  const encoder = use === "off" ? use : { model: model || undefined, mirror: mirror || undefined, pooling };
  const main = roles.default === embedding ? undefined : roles.default;
  return editHome(services, {
    config: [
      ...changesUnder(["roles"], roles, { ...roles, default: main, embedding }),
      ...(embedding ? [] : [{ path: ["encoder"], value: encoder }]),
    ],
  });
}

/** With no model configured: look for a local Ollama, or contact nothing. */
export function setDiscovery(services: OwnerServices, on: boolean): string | undefined {
  if (Object.keys(services.config.current().config.models ?? {}).length > 0)
    return "请先删除已经添加的模型。";
  return editHome(services, { config: [{ path: ["models"], value: on ? undefined : {} }] });
}
