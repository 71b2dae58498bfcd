// What the public routes give, for the OpenAPI document. Answers may hold further fields.
import { z } from "zod";

const conversation = z.looseObject({ id: z.string(), title: z.string(), updatedAt: z.number() });

export const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
});

export const healthSchema = z.looseObject({ status: z.literal("ok"), mode: z.enum(["model", "basic"]) });

export const readySchema = z.looseObject({ status: z.literal("ready") });

export const tokenSchema = z.looseObject({ token: z.string() });

export const productsSchema = z.looseObject({
  products: z.array(
    z.looseObject({
      sku: z.string(),
      title: z.string(),
      priceCents: z.number().int(),
      inStock: z.boolean(),
      url: z.string().nullable(),
      imageUrl: z.string().nullable(),
    }),
  ),
  hasMore: z.boolean(),
});

export const panelSchema = z.looseObject({
  title: z.string(),
  greeting: z.string(),
  starters: z.array(z.string()),
  commands: z.array(z.object({ name: z.string(), description: z.string() })),
  mode: healthSchema.shape.mode,
  privacyNotice: z.string(),
});

export const conversationsSchema = z.looseObject({ conversations: z.array(conversation) });

export const transcriptSchema = z.looseObject({
  messages: z.array(
    z
      .looseObject({
        id: z.string(),
        role: z.enum(["user", "assistant"]),
        metadata: z.looseObject({ author: z.string(), status: z.string(), createdAt: z.number() }),
        parts: z.array(z.looseObject({ type: z.string() })),
      })
      .describe("An AI SDK UIMessage"),
  ),
  handoff: z.looseObject({ id: z.string(), state: z.string(), message: z.string() }).nullable(),
});

export const proposalSchema = z.looseObject({
  proposal: z.looseObject({
    id: z.string(),
    kind: z.string(),
    orderNo: z.string(),
    state: z.string(),
    status: z.string(),
  }),
});

export const attachmentSchema = z.looseObject({ url: z.string(), mediaType: z.string() });

export const requestSchema = z.object({
  id: z.string(),
  kind: z.string().describe("A built-in kind, or the name of one of the owner's"),
  title: z.string(),
  orderNo: z.string(),
  state: z.string(),
  signed: z.boolean().describe("Whether the order's own signed-in customer filed it"),
  items: z.array(
    z.object({ id: z.string().describe("The SKU, or else the title"), title: z.string(), quantity: z.int() }),
  ),
  values: z.record(z.string(), z.string()).describe("What was entered, by field name"),
  answers: z.array(z.object({ label: z.string(), value: z.string() })).describe("The same, by label"),
  photoCount: z.int().describe("Photos are seen in the console only"),
  parcel: z.object({ carrier: z.string().optional(), trackingNo: z.string() }).nullable(),
  warning: z.string().nullable().describe("What to check before deciding"),
  decisions: z.array(z.object({ decision: z.string(), note: z.string(), by: z.string(), at: z.number() })),
  filedAt: z.number().nullable(),
  updatedAt: z.number().nullable(),
});

export const oneRequestSchema = z.looseObject({ request: requestSchema.loose() });

export const requestsSchema = z.looseObject({
  requests: z.array(requestSchema.loose()),
  cursor: z.string(),
  hasMore: z.boolean(),
});

export const memorySchema = z.looseObject({
  enabled: z.boolean(),
  entries: z.array(z.looseObject({ id: z.number().int(), text: z.string() })),
});

const event = <Type extends string>(type: Type, data: z.ZodRawShape) =>
  z.object({
    id: z.string().describe("The same on every attempt"),
    type: z.literal(type),
    createdAt: z.number(),
    data: z.object(data),
  });

export const WEBHOOK_SCHEMAS = {
  "handoff.requested": event("handoff.requested", {
    handoffId: z.string(),
    conversationId: z.string(),
    reason: z.string(),
    outsideHours: z.boolean(),
  }),
  "request.filed": event("request.filed", {
    requestId: z.string(),
    conversationId: z.string(),
    kind: z.string(),
    title: z.string(),
    orderNo: z.string(),
  }),
  "source.stalled": event("source.stalled", { source: z.string(), reason: z.string(), held: z.boolean() }),
};
