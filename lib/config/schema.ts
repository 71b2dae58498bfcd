import { z } from "zod";
import { sourceName, sourceSchema } from "./source-schema";
import { envName, webAddress } from "./value-schemas";

const count = z.number().int().positive();
const clockTime = z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, "应为 09:00 这样的时间");
const timeZone = z.string().refine((zone) => {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: zone }));
  } catch {
    return false;
  }
}, "应为 Asia/Shanghai 这样的时区名");

const PRESETS = [
  "ollama",
  "llama.cpp",
  "vllm",
  "deepseek",
  "dashscope",
  "openrouter",
  "newapi",
  "gemini",
] as const;

const SAFETY_NOTICE =
  "请先确保人身安全，马上停止使用这件商品。有人受伤或不适请拨打 120，起火请撤离并拨打 119。漏电或冒烟时不要触碰商品，先关掉总闸；闻到燃气味时请关阀、开窗，不要开关电器，到室外再打电话。";

/** Made for Chinese, 24 MB in 8 bits, and under the MIT licence. */
export const DEFAULT_ENCODER = "Xenova/bge-small-zh-v1.5";

export const TOOLSETS = [
  "products",
  "fit",
  "kits",
  "policies",
  "orders",
  "after_sales",
  "handoff",
  "memory",
  "skills",
] as const;

export const modelSchema = z.strictObject({
  provider: z.enum(["ollama", "openai-compatible"]),
  preset: z.enum(PRESETS).optional(),
  baseUrl: webAddress.optional(),
  model: z.string().min(1),
  apiKeyEnv: envName.optional(),
  contextWindow: count.min(2048).optional(),
  maxRequestTokens: count.min(1024).optional(),
  maxOutputTokens: count.optional(),
  maxConcurrent: count.optional(),
  toolCalls: z.enum(["native", "hermes"]).default("native"),
  /** Whether shoppers' photos may be sent to it. */
  vision: z.boolean().optional(),
  /** Whether it runs on someone else's machines; a local model is given longer to load and answer. */
  hosted: z.boolean().optional(),
  /** Whether it reads each reply again before the shopper does. Absent: if it is hosted. */
  review: z.enum(["on", "off"]).optional(),
  firstTokenSeconds: z.number().positive().optional(),
  stallSeconds: z.number().positive().optional(),
  /** Yuan for a million tokens. */
  price: z.strictObject({ input: z.number().nonnegative(), output: z.number().nonnegative() }).optional(),
});

const encoderSchema = z.strictObject({
  /** A hub's id, or a folder. */
  model: z.string().min(1).optional(),
  mirror: webAddress.optional(),
  pooling: z.enum(["cls", "mean"]).optional(),
});

const shopSchema = z.strictObject({
  name: z.string().min(1).default("本店"),
  origins: z.array(webAddress.transform((address) => new URL(address).origin)).default([]),
  /** Daogou's own address as shoppers reach it, for links in alerts and the snippet to paste. */
  publicUrl: webAddress.optional(),
  timeZone: timeZone.default("Asia/Shanghai"),
  persona: z.string().max(600).default(""),
  contact: z.string().max(200).optional(),
  wechatQrUrl: z.string().optional(),
  /** `days` counts Monday as 1. Without `hours`, staff are taken to be always at work. */
  hours: z
    .strictObject({
      days: z.array(z.number().int().min(1).max(7)).default([1, 2, 3, 4, 5, 6, 7]),
      start: clockTime,
      end: clockTime,
    })
    .optional(),
  /** Absent, like `priceProtectionDays`: the owner has promised no period. */
  returnWindowDays: count.optional(),
  returnExcludedCategories: z.array(z.string()).default([]),
  returnAddress: z.string().max(300).optional(),
  /** 0: the shop offers none. */
  priceProtectionDays: z.number().int().nonnegative().optional(),
  staleOrderHours: count.default(24),
  bannedWords: z
    .array(z.string().min(1))
    .default([
      "最佳",
      "最好",
      "最强",
      "最先进",
      "最高级",
      "国家级",
      "世界级",
      "顶级",
      "第一品牌",
      "全网最低",
      "销量第一",
      "独一无二",
    ]),
});

const widgetSchema = z.strictObject({
  title: z.string().max(30).optional(),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, "应为 #c2410c 这样的颜色")
    .default("#c2410c"),
  position: z.enum(["right", "left"]).default("right"),
  offsetX: z.number().int().min(0).max(400).default(20),
  offsetY: z.number().int().min(0).max(400).default(20),
  greeting: z.string().max(200).optional(),
  starters: z.array(z.string().min(1).max(60)).max(6).optional(),
  privacyNotice: z.string().max(300).default("对话会被保存，店家可以查看。请勿发送密码、验证码等敏感信息。"),
  modelName: z.string().max(60).optional(),
  filingNumber: z.string().max(80).optional(),
  checkoutUrl: z
    .string()
    .max(500)
    .regex(/^(?:https?:\/\/|\/(?![/\\]))\S*$/i, "应为 http(s) 网址，或 /cart 这样的路径")
    .optional(),
});

/** A robot's address is itself a secret, so it lives in .env too. */
const alertSchema = z.strictObject({
  type: z.enum(["wecom", "dingtalk", "feishu", "webhook"]),
  urlEnv: envName,
  secretEnv: envName.optional(),
});

export const configSchema = z
  .strictObject({
    shop: shopSchema.prefault({}),
    /** Absent: look for a local Ollama. Empty: basic mode, and nothing is contacted. */
    models: z.record(z.string().min(1), modelSchema).optional(),
    roles: z
      .strictObject({
        default: z.string().optional(),
        fallback: z.array(z.string()).default([]),
        compression: z.string().optional(),
        embedding: z.string().optional(),
      })
      .prefault({}),
    /** Absent: the default one, unless `models` is empty. */
    encoder: z
      .union(
        [z.literal("off"), encoderSchema],
        "应为 off，或写明 model（模型名或文件夹）、mirror（网址）、pooling（cls 或 mean）",
      )
      .optional(),
    thinking: z.enum(["indicator", "show", "off"]).default("indicator"),
    trustProxy: z.boolean().default(false),
    limits: z
      .strictObject({
        requestsPerMinute: count.default(1200),
        messagesPerMinute: count.default(20),
        tokensPerDay: count.default(5_000_000),
        /** For all shoppers together, over the last 24 hours. 0: photos are not taken. */
        photoMegabytesPerDay: z.number().int().nonnegative().default(500),
      })
      .prefault({}),
    widget: widgetSchema.prefault({}),
    toolsets: z.array(z.enum(TOOLSETS)).default([...TOOLSETS]),
    skills: z.strictObject({ disabled: z.array(z.string()).default([]) }).prefault({}),
    handoff: z
      .strictObject({
        waitMinutes: z.number().positive().default(3),
        safetyNotice: z.string().min(1).max(400).default(SAFETY_NOTICE),
      })
      .prefault({}),
    alerts: z.array(alertSchema).default([]),
    sources: z.record(sourceName, sourceSchema).default({}),
    /** Conversations idle for longer are erased. Absent: kept. */
    retentionDays: count.optional(),
  })
  .superRefine(({ models = {}, roles }, context) => {
    for (const [role, value] of Object.entries(roles)) {
      for (const name of [value ?? []].flat().filter((name) => !Object.hasOwn(models, name))) {
        context.addIssue({
          code: "custom",
          path: ["roles", role],
          message: `models 里没有名为 ${name} 的模型`,
        });
      }
    }
  });

export type Config = z.infer<typeof configSchema>;
export type ConfigInput = z.input<typeof configSchema>;
export type ModelConfig = z.infer<typeof modelSchema>;
export type Toolset = (typeof TOOLSETS)[number];
