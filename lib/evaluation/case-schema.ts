import { z } from "zod";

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
  "offer-help",
  "redirect",
] as const;

/** A SKU or its beginning: `YL-CG101` stands for every colour. */
const sku = z.string().min(1);
const texts = z.array(z.string().min(1));

/** One message and what a good reply to it holds. docs/evaluation.md explains each field. */
const turnSchema = z.strictObject({
  say: z.string().min(1),
  en: z.string().min(1).optional(),
  page: sku.optional(),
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
  order: z.string().optional(),
  hides: z.string().optional(),
  proposal: texts.optional(),
  handoff: z.literal(true).optional(),
  policy: texts.optional(),
  says: texts.optional(),
  avoids: texts.optional(),
  does: z.enum(ACTS).optional(),
  tools: texts.optional(),
});

export const caseFileSchema = z.array(
  z.strictObject({
    id: z.string().regex(/^[a-z-]+-\d+$/),
    shop: z.enum(["demo", "tea"]).default("demo"),
    customer: z.string().optional(),
    turns: z.array(turnSchema).min(1),
  }),
);

export type CaseTurn = z.infer<typeof turnSchema>;
export type SampleShop = z.infer<typeof caseFileSchema>[number]["shop"];
