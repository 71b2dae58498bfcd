// What the public routes accept. Unknown keys are dropped, so a client cannot add history or metadata.

import { z } from "zod";
import { MOST_PHOTOS, photoIdIn } from "@/lib/protocol/photos";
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
  .object({
    type: z.string().meta({ enum: ["text", "file"] }),
    text: z.string().optional(),
    url: z.string().optional().describe("Of a `file` part: what the attachments route gave"),
  })
  .refine(
    ({ type, text, url = "" }) => (type === "file" ? photoIdIn(url) : type === "text" && text !== undefined),
    refusedAs("invalid_parts"),
  );

const messageSchema = z
  .object({
    id: idSchema,
    role: z
      .string()
      .refine((role) => role === "user", refusedAs("invalid_role"))
      .meta({ enum: ["user"] }),
    parts: z.array(partSchema),
  })
  .transform(({ id, parts }) => {
    const text = cleanText(parts.flatMap(({ type, text }) => (type === "text" ? text : [])).join("\n"));
    const photos = parts.flatMap(({ type, url = "" }) => (type === "file" && photoIdIn(url)) || []);
    return { id, text: /[^\s\p{Default_Ignorable_Code_Point}]/u.test(text) ? text : "", photos };
  })
  .refine(({ text, photos }) => text || photos[0], refusedAs("empty_message"))
  .refine(({ photos }) => photos.length <= MOST_PHOTOS, refusedAs("too_many_photos"))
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
  items: z
    .array(z.object({ id: z.string(), quantity: z.int().min(0) }))
    .max(500)
    .optional()
    .describe("Which of the card's items, and how many. Absent: those that `values.item` names, or all."),
  photos: z
    .array(z.string().refine(photoIdIn, refusedAs("unknown_photo")))
    .refine(({ length }) => length <= MOST_PHOTOS, refusedAs("too_many_photos"))
    .transform((urls) => urls.flatMap((url) => photoIdIn(url) ?? []))
    .optional()
    .describe("What the attachments route gave"),
});

export const parcelRequestSchema = z.object({ trackingNo: z.string().max(100), carrier: context(20) });

export const purchaseRequestSchema = z.object({
  orderNo: z
    .union([z.string(), z.int().transform(String)])
    .transform(cleanText)
    .pipe(z.string().min(1).max(200)),
});

export const requestsQuerySchema = z.object({
  state: z.enum(["filed", "approved", "refused", "done", "withdrawn"]).optional(),
  after: z
    .string()
    .regex(/^\d{1,15}_[\w-]{0,64}$/, "应为上一次返回的 cursor")
    .optional()
    .describe("The last answer's `cursor`"),
  limit: z.coerce.number().int().min(1).max(100).default(50),
});

export const decisionRequestSchema = z
  .object({
    decision: z.enum(["approved", "refused", "done"]),
    note: z
      .string()
      .max(500)
      .transform(cleanText)
      .default("")
      .describe("For the shopper; required to refuse"),
  })
  .refine(({ decision, note }) => decision !== "refused" || note, {
    path: ["note"],
    error: "拒绝时请告诉顾客原因",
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
