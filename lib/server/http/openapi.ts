import { z } from "zod";
import { MOST_RECORDS, SYNC_SCHEMAS, syncResultSchema } from "@/lib/importing/sync/schemas";
import { PHOTO_TYPES } from "@/lib/protocol/photos";
import { version } from "@/package.json";
import * as answers from "./response-schemas";
import * as asks from "./schemas";

interface Operation {
  summary: string;
  auth?: "visitor" | "apiKey";
  query?: z.ZodObject;
  body?: z.ZodType | "image";
  /** Absent: 204. */
  gives?: z.ZodType | keyof typeof STREAMS | "image" | "text";
}

const STREAMS = {
  stream: "The AI SDK's UI message stream",
  news: 'Events of the form `{ type: "news", messageId }`, each naming the last message',
};

const visitor = (summary: string, rest: Partial<Operation> = {}): Operation => ({
  summary,
  auth: "visitor",
  ...rest,
});

export const OPERATIONS: Record<string, Operation> = {
  "GET /api/health": { summary: "Whether the server is up, and has a model", gives: answers.healthSchema },
  "GET /api/ready": {
    summary: "Whether a load balancer should send requests here; 503 if not",
    gives: answers.readySchema,
  },
  "GET /api/metrics": { summary: "This server's figures for Prometheus", auth: "apiKey", gives: "text" },
  "GET /api/products": {
    summary: "Search the catalogue, best first",
    query: asks.productsQuerySchema,
    gives: answers.productsSchema,
  },
  "GET /api/widget": {
    summary: "What the panel shows on a page",
    query: asks.pageSchema,
    gives: answers.panelSchema,
  },
  "POST /api/visitors": {
    summary: "Get a visitor token",
    body: asks.visitorRequestSchema,
    gives: answers.tokenSchema,
  },
  "POST /api/chat": visitor("Send a message and stream the reply", {
    body: asks.chatRequestSchema,
    gives: "stream",
  }),
  "GET /api/chat": visitor("List this visitor's conversations", { gives: answers.conversationsSchema }),
  "GET /api/chat/{id}": visitor("Read a conversation", { gives: answers.transcriptSchema }),
  "DELETE /api/chat/{id}": visitor("Delete a conversation"),
  "GET /api/chat/{id}/stream": visitor("The running reply from its start; 204 when there is none", {
    gives: "stream",
  }),
  "GET /api/chat/{id}/news": visitor("Hear of each new message, for as long as the stream is open", {
    gives: "news",
  }),
  "POST /api/chat/{id}/stop": visitor("Stop the running reply"),
  "POST /api/chat/{id}/feedback": visitor("Rate a reply", { body: asks.feedbackRequestSchema }),
  "POST /api/chat/{id}/events": visitor("Record a product click or cart add", {
    body: asks.eventRequestSchema,
  }),
  "POST /api/chat/{id}/proposals/{proposalId}": visitor("File a proposed request", {
    body: asks.proposalRequestSchema,
    gives: answers.proposalSchema,
  }),
  "PATCH /api/chat/{id}/proposals/{proposalId}": visitor("Give a return parcel's number", {
    body: asks.parcelRequestSchema,
    gives: answers.proposalSchema,
  }),
  "DELETE /api/chat/{id}/proposals/{proposalId}": visitor("Withdraw a request that is not yet decided", {
    gives: answers.proposalSchema,
  }),
  "POST /api/chat/{id}/attachments": visitor("Upload one photo, for a message or a request", {
    body: "image",
    gives: answers.attachmentSchema,
  }),
  "GET /api/chat/{id}/attachments/{photoId}": visitor("Read one of this visitor's photos", {
    gives: "image",
  }),
  "POST /api/purchases": visitor("Tie an order to this visitor, for the sales figures", {
    body: asks.purchaseRequestSchema,
  }),
  "GET /api/requests": {
    summary: "List filed requests in the order in which they last changed",
    auth: "apiKey",
    query: asks.requestsQuerySchema,
    gives: answers.requestsSchema,
  },
  "GET /api/requests/{id}": { summary: "Read a request", auth: "apiKey", gives: answers.oneRequestSchema },
  "PATCH /api/requests/{id}": {
    summary: "Decide a request, and tell its shopper",
    auth: "apiKey",
    body: asks.decisionRequestSchema,
    gives: answers.oneRequestSchema,
  },
  "POST /api/sources/{name}/webhook": {
    summary: "Hear from WooCommerce or Shopify that a record has changed; signed as that platform does",
    body: z.looseObject({}),
    gives: z.object({ ok: z.literal(true) }),
  },
  "GET /api/memory": visitor("Read what is remembered", { gives: answers.memorySchema }),
  "PATCH /api/memory": visitor("Turn memory on or off", {
    body: asks.memoryRequestSchema,
    gives: answers.memorySchema,
  }),
  "DELETE /api/memory": visitor("Delete one entry, or all", {
    query: asks.memoryQuerySchema,
    gives: answers.memorySchema,
  }),
  ...Object.fromEntries(
    Object.entries(SYNC_SCHEMAS).map(([kind, body]): [string, Operation] => [
      `POST /api/sync/${kind}`,
      {
        summary: `Upsert and delete ${kind}, up to ${MOST_RECORDS} of each, all or nothing`,
        auth: "apiKey",
        body,
        gives: syncResultSchema,
      },
    ]),
  ),
};

function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io: "input" });
  return rest;
}

const json = (schema: z.ZodType) => ({ content: { "application/json": { schema: jsonSchemaOf(schema) } } });

const images = (types: string[]) => ({ content: Object.fromEntries(types.map((type) => [type, {}])) });

function describe(path: string, { summary, auth, query, body, gives }: Operation): object {
  const events = { content: { "text/event-stream": { schema: { type: "string" } } } };
  return {
    summary,
    security: auth ? [{ [auth]: [] }] : [],
    parameters: [
      ...[...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: jsonSchemaOf(asks.idSchema),
      })),
      ...Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
        name,
        in: "query",
        schema: jsonSchemaOf(schema),
      })),
    ],
    requestBody: body && { required: true, ...(body === "image" ? images(PHOTO_TYPES) : json(body)) },
    responses: {
      ...(gives && {
        200:
          gives === "image"
            ? { description: "The photo", ...images(["image/jpeg"]) }
            : gives === "text"
              ? { description: "Done", content: { "text/plain": { schema: { type: "string" } } } }
              : typeof gives === "string"
                ? { description: STREAMS[gives], ...events }
                : { description: "Done", ...json(gives) },
      }),
      ...((!gives || path.endsWith("/stream")) && { 204: { description: "No content" } }),
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

/** The OpenAPI 3.1 document, from the same schemas that the routes parse with. */
export function openApiDocument(): object {
  const paths: Record<string, object> = {};
  for (const [route, operation] of Object.entries(OPERATIONS)) {
    const [method = "", path = ""] = route.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: describe(path, operation) };
  }
  const signature = [
    { name: "X-Daogou-Timestamp", description: "Seconds since 1970" },
    { name: "X-Daogou-Signature", description: "`sha256=` and the hex HMAC of `<timestamp>.<body>`" },
  ].map((header) => ({ ...header, in: "header", schema: { type: "string" } }));
  const webhooks = Object.entries(answers.WEBHOOK_SCHEMAS).map(([type, schema]) => [
    type,
    {
      post: {
        parameters: signature,
        requestBody: json(schema),
        responses: { "2XX": { description: "Received" } },
      },
    },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Daogou", version, license: { name: "MIT", identifier: "MIT" } },
    paths,
    webhooks: Object.fromEntries(webhooks),
    components: {
      responses: {
        Error: { description: "A refusal or fault; the message is Chinese", ...json(answers.errorSchema) },
      },
      securitySchemes: {
        visitor: { type: "http", scheme: "bearer", description: "From POST /api/visitors" },
        apiKey: { type: "http", scheme: "bearer", description: "From the console, or `daogou keys create`" },
      },
    },
  };
}
