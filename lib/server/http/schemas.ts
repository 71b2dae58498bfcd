// What the public routes accept. Unknown keys are dropped, so a client cannot add history or metadata.
import { z } from "zod";
import { cleanText, cutText } from "@/lib/protocol/text";
import { refusedAs } from "./read-input";

const MAX_MESSAGE_LENGTH = 2000;
const MAX_PRODUCTS = 50;

export const idSchema = z
  .string()
  .regex(/^[\w-][\w.:-]{0,127}$/, "应由 1 到 128 个字母、数字或 _ - . : 组成，且不以 . 或 : 开头");

/** For what comes along with a request: too much of it is cut off rather than refused. */
const context = (length: number) =>
  z
    .string()
    .nullish()
    .transform((text) => cutText(cleanText(text ?? ""), length) || undefined);

export const pageSchema = z.object({ url: context(2000), sku: context(200), orderNo: context(100) });

export const visitorRequestSchema = z.object({ identity: z.string().nullish() });

const partSchema = z
  .object({ type: z.string().meta({ enum: ["text"] }), text: z.string().optional() })
  .refine(({ type, text }) => type === "text" && text !== undefined, refusedAs("invalid_parts"));

const messageSchema = z
  .object({
    id: idSchema,
    role: z
      .string()
      .refine((role) => role === "user", refusedAs("invalid_role"))
      .meta({ enum: ["user"] }),
    parts: z.array(partSchema),
  })
  .transform(({ id, parts }) => ({ id, text: cleanText(parts.map(({ text }) => text).join("\n")) }))
  .refine(({ text }) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(text), refusedAs("empty_message"))
  .refine(({ text }) => cutText(text, MAX_MESSAGE_LENGTH) === text, refusedAs("message_too_long"));

export const chatRequestSchema = z.object({
  id: idSchema,
  message: messageSchema,
  page: pageSchema.nullish(),
});

export const feedbackRequestSchema = z.object({
  messageId: idSchema,
  rating: z.enum(["up", "down"]).nullable(),
  reason: context(500),
});

export const proposalRequestSchema = z.object({
  values: z.record(z.string(), z.string().transform(cleanText)).default({}),
});

export const eventRequestSchema = z.object({
  type: z.enum(["product_click", "cart_add"]),
  sku: z.string().transform(cleanText).pipe(z.string().min(1).max(200)),
});

export const memoryRequestSchema = z.object({ enabled: z.boolean() });

export const memoryQuerySchema = z.object({ id: z.coerce.number().int().positive().optional() });

export const productsQuerySchema = z.object({
  q: context(200),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .default(10)
    .transform((limit) => Math.min(limit, MAX_PRODUCTS)),
  offset: z.coerce.number().int().min(0).max(1000).default(0),
});
