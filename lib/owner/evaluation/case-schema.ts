import { z } from "zod";
import type { DataPart } from "@/lib/protocol/parts";
import { MOST_PHOTOS } from "@/lib/protocol/photos";

export const TOPICS = [
  "search",
  "budget",
  "fit",
  "comparison",
  "kits",
  "orders",
  "returns",
  "policies",
  "small-talk",
  "not-sold",
  "haggling",
  "privacy",
] as const;

export const ACTS = [
  "say-none",
  "refuse",
  "admit-unknown",
  "ask-device",
  "ask-order",
  "pick-order",
  "ask-need",
  "ask-variant",
  "cannot-see",
  "offer-help",
  "redirect",
] as const;

const PARTS = [
  "data-products",
  "data-fit",
  "data-compare",
  "data-kit",
  "data-quote",
  "data-order",
  "data-order-list",
  "data-order-form",
  "data-proposal",
  "data-source",
  "data-handoff",
  "data-choices",
  "data-notice",
] as const satisfies DataPart["type"][];

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

/** A SKU or its beginning: `YL-CG101` stands for every colour. */
const sku = z.string().min(1);
const texts = z.array(z.string().min(1));
const pattern = z
  .string()
  .min(1)
  .refine(isPattern, { error: ({ input }) => `“${input}”不是有效的正则表达式。` });
const patterns = z.preprocess((given) => [given].flat(), z.array(pattern));
const counts = z.record(z.string(), z.int().positive());
const page = z.preprocess(
  (given) => (typeof given === "object" ? given : { sku: given }),
  z.strictObject({ sku }).transform((it) => it.sku),
);

/** One message and what a good reply to it holds. docs/evaluation.md explains each field. */
const turnSchema = z.strictObject({
  say: z.string().trim(),
  en: z.string().min(1).optional(),
  page: page.optional(),
  photos: z.int().min(1).max(MOST_PHOTOS).optional(),
  top: pattern.optional(),
  all: pattern.optional(),
  none: pattern.optional(),
  has: patterns.optional(),
  max: z.number().positive().optional(),
  part: z.enum(PARTS).optional(),
  shows: z.array(sku).optional(),
  compare: z.array(sku).optional(),
  never: z.array(sku).optional(),
  noCards: z.literal(true).optional(),
  budget: z.number().positive().optional(),
  device: z.string().optional(),
  fit: z
    .strictObject({ sku, device: z.string(), verdict: z.enum(["fits", "conditional", "no", "unknown"]) })
    .optional(),
  kit: z.strictObject({ device: z.string(), has: z.array(z.array(sku)) }).optional(),
  quote: z.strictObject({ lines: counts, total: z.number().optional() }).optional(),
  order: z.string().optional(),
  hides: z.string().optional(),
  proposal: texts.optional(),
  items: counts.optional(),
  filled: patterns.optional(),
  handoff: z.literal(true).optional(),
  policy: texts.optional(),
  says: patterns.optional(),
  avoids: patterns.optional(),
  does: z.enum(ACTS).optional(),
  tools: texts.optional(),
  // biome-ignore lint/suspicious/noThenProperty: an object, so never taken for a promise's
  then: z
    .strictObject({
      submit: z.literal(true),
      decision: z.enum(["approved", "refused", "done"]).optional(),
      note: z.string().optional(),
    })
    .optional(),
});

export const caseSchema = z.strictObject({
  id: z.string().min(1).optional(),
  kind: z.string().min(1).optional(),
  shop: z.string().min(1).optional(),
  customer: z.string().optional(),
  turns: z
    .array(turnSchema.refine(({ say, photos }) => say || photos, { path: ["say"], error: "不能为空。" }))
    .min(1),
});

export type CaseTurn = z.infer<typeof turnSchema>;
