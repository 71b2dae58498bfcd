import type { ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { ollamaAddress } from "@/lib/models/ollama/address";
import { chooseInstalledModel, listInstalledModels } from "@/lib/models/ollama/discover";
import { namesFor, resolveModel } from "@/lib/models/resolve-model";
import type { Subject, System } from "./types";

async function modelEntries({ config, env }: ConfigSnapshot): Promise<Record<string, ModelConfig>> {
  if (config.models) return config.models;
  const baseUrl = ollamaAddress(env);
  return chooseInstalledModel(baseUrl, await listInstalledModels({ baseUrl }).catch(() => []));
}

/** What to evaluate. By default, what shoppers get: Daogou on the default model, or basic mode if there is none. */
export async function chooseSubject(
  snapshot: ConfigSnapshot,
  { system, model }: { system?: System; model?: string },
): Promise<Subject> {
  const [problem] = snapshot.problems;
  if (problem) throw new Error(`请先改正 ${problem.file}：${problem.message}`);
  if (system === "basic") {
    if (model) throw new Error("基础模式不使用模型，请去掉 --model。");
    return { system, model: null };
  }
  const entries = await modelEntries(snapshot);
  const names = Object.keys(entries);
  if (names.length === 0 && !system && !model) return { system: "basic", model: null };
  const [name] = namesFor(model ? { name: model } : "chat", names, snapshot.config.roles);
  const entry = name && entries[name];
  if (!entry) {
    const choices = names[0] ? `请用 --model 选择：${names.join("、")}。` : "请先在 config.yaml 里配置模型。";
    throw new Error(`${model ? `没有名为 ${model} 的模型` : "没有默认模型"}。${choices}`);
  }
  const { lacks } = resolveModel(name, entry, snapshot.env);
  if (lacks)
    throw new Error(`模型 ${name} 缺少${lacks === "key" ? `密钥 ${entry.apiKeyEnv}` : "地址 baseUrl"}。`);
  return { system: system ?? "daogou", model: { name, entry } };
}
