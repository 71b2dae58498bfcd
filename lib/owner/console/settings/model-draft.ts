import { z } from "zod";
import { type ModelConfig, modelSchema } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { resolveModel } from "@/lib/models/resolve-model";
import { publicAddress } from "@/lib/owner/doctor/examine-model";
import { withScheme } from "../with-scheme";
import { labelRefusal, readField } from "./fields";
import { ADVANCED_FIELDS, SERVICES, serviceIdOf } from "./model-services";
import { staleRefusal } from "./stamps";

/** The model form, read. `entry.apiKeyEnv` is set only where the stored key may be used again. */
export interface ModelDraft {
  stored?: { name: string; entry: ModelConfig };
  entry: ModelConfig;
  pastedKey?: string;
  /** Whether requests would go to another address than the stored entry's. */
  moved: boolean;
}

function addressFault(address: string): string | undefined {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address))
    return "接口地址应以 http:// 或 https:// 开头。";
  const { username, password, search, hash } = new URL(address);
  return username || password || search || hash
    ? "接口地址里不要带账号、密钥或问号后面的内容，密钥请填在“密钥”一栏。"
    : undefined;
}

export function readModelDraft(
  { config, env }: ConfigSnapshot,
  form: FormData,
): ModelDraft | { refusal: string } {
  const text = (name: string): string => `${form.get(name) ?? ""}`.trim();
  const name = `${form.get("name") ?? ""}`;
  const old = new Map(Object.entries(config.models ?? {})).get(name);
  const service = SERVICES.find(({ id }) => id === text("service"));
  const [address, model, pastedKey] = [withScheme(text("address")), text("model"), text("key") || undefined];
  if (name && !old) return { refusal: "这个模型已经被删除了，请刷新页面。" };
  const stale = staleRefusal(config, "模型", form);
  if (stale) return { refusal: stale };
  if (!service) return { refusal: "请选择服务商。" };
  if (!model) return { refusal: "请填写模型名称。" };
  if (pastedKey && !/^[!-~]{1,4096}$/.test(pastedKey))
    return { refusal: "密钥里不该有空格、汉字或换行，请重新复制后再粘贴。" };
  const fault = address && addressFault(address);
  if (fault) return { refusal: fault };

  const [contextWindow, toolCalls, input, output, vision, review] = ADVANCED_FIELDS.map((field) =>
    readField(field, form),
  );
  const parsed = modelSchema.safeParse(
    {
      ...old,
      provider: service.provider,
      preset: old && serviceIdOf(old) === service.id ? old.preset : service.preset,
      // The form was shown the address without any credentials written into it.
      baseUrl: old?.baseUrl && address === publicAddress(old.baseUrl) ? old.baseUrl : address || undefined,
      model,
      contextWindow,
      toolCalls,
      vision: vision || undefined,
      review,
      price: input === undefined && output === undefined ? undefined : { input, output },
    },
    { error: z.locales.zhCN().localeError },
  );
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    return { refusal: labelRefusal(`${issue?.path.join(".")}：${issue?.message}`, ADVANCED_FIELDS) };
  }
  const entry = parsed.data;
  const { baseUrl } = resolveModel(name, entry, env);
  if (!baseUrl) return { refusal: "请填写接口地址，通常以 /v1 结尾。" };

  const moved = !!old && baseUrl !== resolveModel(name, old, env).baseUrl;
  if (pastedKey || form.has("dropKey")) entry.apiKeyEnv = undefined;
  if (moved && entry.apiKeyEnv)
    return { refusal: "地址变了，已保存的密钥不会发给新地址。请重新粘贴密钥，或勾选“不再使用密钥”。" };
  // Whether prompts leave the owner's machines was said of the old address.
  if (moved) entry.hosted = undefined;
  if (service.needsKey && !old && !pastedKey) return { refusal: `请粘贴 ${service.label} 的密钥。` };
  return { stored: old && { name, entry: old }, entry, pastedKey, moved };
}
