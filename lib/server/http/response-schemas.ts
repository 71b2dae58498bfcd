// What the public routes give, for the OpenAPI document. Answers may hold further fields.
import { z } from "zod";

const conversation = z.looseObject({ id: z.string(), title: z.string(), updatedAt: z.number() });

export const errorSchema = z.object({
  error: z.object({ code: z.string(), message: z.string(), field: z.string().optional() }),
});

export const healthSchema = z.looseObject({ status: z.literal("ok"), mode: z.enum(["model", "basic"]) });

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
};
