import { resolveBriefing } from "@/lib/agent/briefing";
import type { ModelConfig } from "@/lib/config/schema";
import type { ConfigSnapshot } from "@/lib/config/types";
import { startServedEncoder } from "@/lib/models/encoding/served-encoder";
import { ollamaAddress } from "@/lib/models/ollama/address";
import { withLimitsInWords } from "@/lib/models/ollama/chat-body";
import { chooseInstalledModel, listInstalledModels, SUGGESTED_MODEL } from "@/lib/models/ollama/discover";
import { namesFor, resolveModel } from "@/lib/models/resolve-model";
import { createTokenBudget } from "@/lib/models/token-budget";
import { estimateTokens } from "@/lib/models/tokens";
import { shopOf } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { canAnswer, modelDiagnoses } from "./diagnose-model";
import { examineModel, publicAddress } from "./examine-model";
import type { Diagnosis, DoctorReport, ModelReport } from "./types";

async function findEntries({
  config,
  env,
}: ConfigSnapshot): Promise<[Record<string, ModelConfig>, Diagnosis[]]> {
  if (config.models) return [config.models, []];
  const baseUrl = ollamaAddress(env);
  const installed = await listInstalledModels({ baseUrl }).catch(() => undefined);
  const entries = chooseInstalledModel(baseUrl, installed ?? []);
  if (Object.keys(entries).length > 0) return [entries, []];
  const message = `${installed ? "Ollama 里没有能调用工具的本地模型" : "没有找到 Ollama"}，现在以基础模式回答`;
  const remedy = `${installed ? "" : "安装并启动 Ollama，再"}运行 ollama pull ${SUGGESTED_MODEL}；或在后台“设置 → 模型”里添加云端模型。`;
  return [entries, [{ level: "warning", subject: "模型", message, remedy }]];
}

function fileDiagnoses({ problems }: ConfigSnapshot): Diagnosis[] {
  return problems.map(({ file, line, message }) => {
    const subject = line ? `${file} 第 ${line} 行` : file;
    if (file.startsWith("skills/"))
      return { level: "warning", subject, message, remedy: "检查这个文件的读取权限。" };
    const remedy =
      "改正后保存即可生效。在此之前，运行中的服务沿用上一份正确的配置，重启后则整个文件都不生效。";
    return { level: "error", subject, message, remedy };
  });
}

/** A served encoder is really asked. The built-in one is never downloaded for a check; the server reports on it. */
async function encoderDiagnoses({ config, meaning }: OwnerServices, asks: boolean): Promise<Diagnosis[]> {
  const {
    config: { models, roles },
    env,
  } = config.current();
  const entry = asks && roles.embedding && models?.[roles.embedding];
  const status = meaning.status();
  const message = entry
    ? await startServedEncoder(resolveModel(roles.embedding ?? "", entry, env)).then(
        () => "",
        (error: Error) => error.message,
      )
    : status.stage === "failed" && status.reason;
  const remedy = "在后台“设置 → 模型”的“按意思查找”里修改。在此之前，只按字面查找。";
  return message ? [{ level: "warning", subject: "按意思查找", message, remedy }] : [];
}

/**
 * What the configuration really gives the model, and what is wrong with it. Unless `asks` is off, it calls
 * every model that has its key.
 */
export async function runDoctor(services: OwnerServices, { asks = true } = {}): Promise<DoctorReport> {
  const snapshot = services.config.current();
  const { config } = snapshot;
  const [entries, discoveryDiagnoses] = await findEntries(snapshot);
  const [main] = namesFor("chat", Object.keys(entries), { ...config.roles, fallback: [] });

  const models: ModelReport[] = [];
  // One at a time: models that share a machine would slow and unload each other.
  for (const [name, entry] of Object.entries(entries).filter(([name]) => name !== config.roles.embedding)) {
    const roles = (["default", "fallback", "compression"] as const).filter((role) =>
      [role === "default" ? main : config.roles[role]].flat().includes(name),
    );
    models.push(await examineModel(services, snapshot, { name, entry, roles }, asks));
  }

  const first = models.find(({ name }) => name === main);
  const briefing = await resolveBriefing(shopOf(services), snapshot, "widget", first?.contextWindow);
  const losesLimits = first?.provider === "ollama" && first.toolCalls === "native";
  const offered = briefing.tools.map(({ name, description, inputSchema }) => {
    const tool = {
      name,
      description,
      inputSchema: losesLimits ? withLimitsInWords(inputSchema) : inputSchema,
    };
    return { ...tool, tokens: estimateTokens(JSON.stringify(tool)) };
  });

  const spent = await createTokenBudget(services.db, services.now).spentToday(config);
  const limit = config.limits.tokensPerDay;
  const findings = [
    ...fileDiagnoses(snapshot),
    ...discoveryDiagnoses,
    ...modelDiagnoses(models, config),
    ...(await encoderDiagnoses(services, asks)),
  ];
  if (spent >= limit && models.length > 0) {
    const remedy = "在“设置 → 限制”里调大“每天的 token 额度”，或等到明天自动恢复。";
    findings.push({
      level: "error",
      subject: "用量",
      message: "今天的 token 额度已用完，现在以基础模式回答",
      remedy,
      keys: "limits.tokensPerDay",
    });
  }
  for (const { file, reason } of briefing.skills.filter(({ loaded }) => !loaded)) {
    findings.push({
      level: "warning",
      subject: file,
      message: `技能没有加载：${reason}`,
      remedy: "改正或删除这个文件。",
    });
  }

  return {
    ok: findings.every(({ level }) => level !== "error"),
    mode: models.some(canAnswer) && spent < limit ? "model" : "basic",
    configVersion: snapshot.version,
    discovery: config.models ? null : publicAddress(ollamaAddress(snapshot.env)),
    models,
    tokensToday: { spent, limit },
    skills: briefing.skills,
    tools: {
      count: offered.length,
      tokens: offered.reduce((sum, { tokens }) => sum + tokens, 0),
      offered,
      hidden: briefing.hiddenTools,
    },
    findings,
  };
}
