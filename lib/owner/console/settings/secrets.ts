import { randomBytes } from "node:crypto";
import type { EnvChanges } from "@/lib/config/edit-env";
import type { Config } from "@/lib/config/schema";
import { secretsOf } from "@/lib/config/source-schema";
import type { OwnerServices } from "@/lib/owner/services";

/** All that a page may know of a secret. */
export function describeSecret({ config }: OwnerServices, variable: string): string {
  const state = config.current().env[variable]?.trim() ? "已设置" : "未设置";
  return config.isSetByProcess(variable)
    ? `${state}（以服务器的环境变量 ${variable} 为准，写在 .env 里的不生效）`
    : state;
}

/** A name that nothing else can already mean, so the secret reaches only what it was pasted for. */
export function newVariable(purpose: string): string {
  return `DAOGOU_${purpose}_${randomBytes(4).toString("hex").toUpperCase()}`;
}

export function countUses({ models = {}, alerts, sources }: Config, variable: string): number {
  return [
    ...Object.values(models).map(({ apiKeyEnv }) => apiKeyEnv),
    ...alerts.flatMap(({ urlEnv, secretEnv }) => [urlEnv, secretEnv]),
    ...Object.values(sources).flatMap(secretsOf),
  ].filter((name) => name === variable).length;
}

/** Removes secrets whose last user is going. One that the owner named by hand may serve a skill too, and stays. */
export function dropSecrets(config: Config, variables: (string | undefined)[]): EnvChanges {
  const unused = variables.filter(
    (name) => name && /^DAOGOU_\w+_[\dA-F]{8}$/.test(name) && countUses(config, name) === 1,
  );
  return Object.fromEntries(unused.map((name) => [name, undefined]));
}

/** For another server's words, which may quote what it was sent. */
export function withoutSecrets(text: string, secrets: (string | undefined)[]): string {
  return secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, "***") : rest), text);
}
