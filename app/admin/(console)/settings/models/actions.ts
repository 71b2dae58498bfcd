"use server";
import { z } from "zod";
import { modelSchema } from "@/lib/config/schema";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import {
  removeModel,
  saveEncoder,
  saveModel,
  saveRoles,
  setDiscovery,
} from "@/lib/owner/console/settings/edit-models";
import { readModelDraft } from "@/lib/owner/console/settings/model-draft";
import { checkModels, readModelState } from "@/lib/owner/console/settings/model-state";
import { ollamaServerOf } from "@/lib/owner/console/settings/ollama-server";
import { staleRefusal } from "@/lib/owner/console/settings/stamps";
import { testDraft } from "@/lib/owner/console/settings/test-model";
import { withScheme } from "@/lib/owner/console/with-scheme";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { settle } from "../_parts/settle";

const named = z.object({ name: z.string().min(1) });

export async function testModel(form: FormData): Promise<ActionResult> {
  await requireAccount("owner");
  const snapshot = getRuntime().config.current();
  const draft = readModelDraft(snapshot, form);
  return "refusal" in draft ? failed(draft.refusal) : testDraft(draft, snapshot.env);
}

export async function retryModels(): Promise<ActionResult> {
  await requireAccount("owner");
  await checkModels(getRuntime(), true);
  const { faults, summary } = await readModelState(getRuntime());
  return faults.length > 0 ? failed("还是没有收到回答。") : succeeded(summary);
}

export async function submitModel(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const draft = readModelDraft(getRuntime().config.current(), form);
  if ("refusal" in draft) return failed(draft.refusal);
  const detail = `${draft.entry.model}${draft.pastedKey ? "（填写了密钥）" : ""}`;
  return settle(account, saveModel(getRuntime(), draft, form.has("makeDefault")), "保存模型", detail);
}

export async function deleteModel(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, named, ({ name }) =>
    settle(account, removeModel(getRuntime(), name), "删除模型", name),
  );
}

export async function adoptOllamaModel(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, named, ({ name }) => {
    const { baseUrl, apiKeyEnv } = ollamaServerOf(getRuntime().config.current());
    const entry = modelSchema.parse({ provider: "ollama", baseUrl, model: name, apiKeyEnv });
    return settle(account, saveModel(getRuntime(), { entry, moved: false }, true), "改用模型", name);
  });
}

export async function submitRoles(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ default: z.string().min(1), compression: z.string() }), (chosen) => {
    const roles = {
      default: chosen.default,
      fallback: form.getAll("fallback").map(String),
      compression: chosen.compression || undefined,
    };
    const refusal =
      staleRefusal(getRuntime().config.current().config, "模型分工", form) ?? saveRoles(getRuntime(), roles);
    return settle(account, refusal, "保存模型分工", `默认：${roles.default}`);
  });
}

export async function switchDiscovery(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ on: z.stringbool() }), async ({ on }) => {
    const runtime = getRuntime();
    const refusal = setDiscovery(runtime, on);
    await runtime.models.refresh(runtime.config.current());
    return settle(account, refusal, on ? "改为自动查找 Ollama" : "改为只用基础模式");
  });
}

export async function submitEncoder(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const text = z.string().trim().max(500);
  return withFields(
    form,
    z.object({ use: text, model: text, mirror: text.transform(withScheme) }),
    async (chosen) => {
      const refusal =
        staleRefusal(getRuntime().config.current().config, "按意思查找", form) ??
        saveEncoder(getRuntime(), chosen);
      void getRuntime().encoders.start();
      return settle(account, refusal, "保存按意思查找的设置");
    },
  );
}
