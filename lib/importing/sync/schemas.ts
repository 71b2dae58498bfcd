// What the sync API accepts. A field left out stays as it is, null clears it, and an unknown one is refused.

import { z } from "zod";
import type { OrderState } from "@/lib/protocol/parts";
import { cleanText } from "@/lib/protocol/text";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { PROMOTION_TYPES } from "@/lib/shop/promotions/best-deal";
import { MAX_KNOWLEDGE_CHARS } from "../problems";

export const MOST_RECORDS = 1000;

const text = (most: number) => z.string().max(most).overwrite(cleanText).min(1);
const code = text(200);
const cents = z.number().int().min(0).max(1e12).describe("Integer cents");
const time = z
  .union(
    [z.iso.datetime({ offset: true }).transform(Date.parse), z.number().int().min(1e11).max(1e13)],
    "应为带时区的 ISO 8601 时间，或毫秒时间戳",
  )
  .describe("ISO 8601 with an offset, or milliseconds since 1970");
const link = z
  .string()
  .max(2000)
  .regex(/^(https?:\/\/|\/(?![/\\]))\S*$/i, "应为 http(s) 网址，或以 / 开头的路径");
const names = z.array(code).max(50);
const stock = z.number().int().min(0).max(1e9).nullable().describe("null is untracked");

const product = z.strictObject({
  sku: code,
  title: text(500).optional().describe("Required for a new product"),
  priceCents: cents.optional().describe("Integer cents; required for a new product"),
  stock: stock.optional(),
  category: code.nullish(),
  brand: code.nullish(),
  description: text(20_000).nullish().describe("Plain text"),
  imageUrl: link.nullish(),
  url: link.nullish(),
  styleCode: code.nullish().describe("Shared by the variants of one product"),
  variant: code.nullish(),
  listed: z.boolean().optional(),
  salePriceCents: cents.nullish(),
  saleStartsAt: time.nullish(),
  saleEndsAt: time.nullish(),
  platformId: code.nullish(),
  provides: names.optional().describe("Mounts that it offers"),
  requires: names.optional().describe("Mounts that it can attach to"),
  universal: z.boolean().optional(),
  attributes: z
    .record(code, text(2000).nullable())
    .optional()
    .describe("Public. Merged by name; null removes one."),
});

const order = z.strictObject({
  orderNo: code,
  state: z
    .enum(Object.keys(ORDER_STATUS) as OrderState[])
    .optional()
    .describe("Required for a new order"),
  placedAt: time.nullish(),
  customerId: code.nullish().describe("The `sub` of the customer's signed identity"),
  recipient: code.nullish(),
  phone: code.nullish().describe("Only its last four digits are needed"),
  address: text(500).nullish(),
  items: z
    .array(
      z.strictObject({
        sku: code.nullish(),
        title: text(500).optional(),
        quantity: z.number().int().min(1).max(1e6).optional(),
        priceCents: cents.nullish(),
      }),
    )
    .max(500)
    .optional(),
  paidCents: cents.nullish(),
  carrier: code.nullish(),
  trackingNo: code.nullish(),
  shippedAt: time.nullish(),
  expectedAt: time.nullish(),
  deliveredAt: time.nullish(),
  afterSales: text(500).nullish(),
  events: z
    .array(z.strictObject({ at: time, text: text(500) }))
    .max(200)
    .optional()
    .describe("The whole shipping history"),
});

const fitKey = z.strictObject({
  sku: code,
  device: code.describe("A device's name; in `upsert`, an alias will do"),
});

const scope = z
  .array(code.regex(/^[^|]+$/, "不能含有 |"))
  .max(1000)
  .default([]);
const knowledgeKey = z.strictObject({
  title: text(500),
  skus: scope.describe("With `categories`, part of the key. Both empty: for the whole shop."),
  categories: scope,
});

const promotion = z.strictObject({
  name: text(500),
  type: z
    .enum(PROMOTION_TYPES)
    .optional()
    .describe("满减, 每满减, 折扣, 优惠券, 赠品 or 包邮; required for a new one"),
  thresholdCents: cents.nullish(),
  benefit: cents.nullish().describe("Cents off or, for `percent`, 850 to pay 85%"),
  skus: z.array(code).max(1000).optional().describe("With `categories` empty too: for the whole shop"),
  categories: z.array(code).max(1000).optional(),
  startsAt: time.nullish(),
  endsAt: time.nullish(),
  stackable: z.boolean().optional(),
  code: code.nullish(),
  note: text(500).nullish(),
});

const batch = <Upsert extends z.ZodType, Key extends z.ZodType>(record: Upsert, key: Key) =>
  z.strictObject({
    upsert: z.array(record).max(MOST_RECORDS).default([]),
    delete: z.array(key).max(MOST_RECORDS).default([]),
  });

export const SYNC_SCHEMAS = {
  products: batch(product, code),
  stock: batch(z.strictObject({ sku: code, stock }), code.describe("A SKU whose stock is no longer tracked")),
  devices: batch(z.strictObject({ name: code, brand: code.nullish(), aliases: names.optional() }), code),
  fit: batch(
    fitKey.extend({ verdict: z.enum(["fits", "conditional", "no"]).optional(), note: text(500).nullish() }),
    fitKey,
  ),
  orders: batch(order, code),
  policies: batch(z.strictObject({ question: text(500), answer: text(20_000) }), text(500)),
  knowledge: batch(
    knowledgeKey.extend({
      content: text(MAX_KNOWLEDGE_CHARS)
        .optional()
        .describe("Plain text or Markdown; required for a new entry"),
      startsAt: time.nullish(),
      endsAt: time.nullish(),
    }),
    knowledgeKey,
  ),
  promotions: batch(promotion, text(500)),
};

export type SyncKind = keyof typeof SYNC_SCHEMAS;
export type Batch<Kind extends SyncKind> = z.output<(typeof SYNC_SCHEMAS)[Kind]>;

export const syncResultSchema = z.object({
  created: z.number().int(),
  updated: z.number().int(),
  unchanged: z.number().int(),
  deleted: z.number().int(),
  warnings: z.array(z.string()),
});
