import { randomUUID } from "node:crypto";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { SignJWT } from "jose";
import type { ChatMessage, ConversationBody, Page, StreamChunk } from "@/lib/protocol/messages";

/** A served product's address, or anything that answers a path as it would. */
export type Target = string | ((path: string, init?: RequestInit) => Promise<Response>);

export function signIdentity(secret: string, claims: Record<string, unknown>, alg = "HS256") {
  return new SignJWT(claims).setProtectedHeader({ alg }).sign(Buffer.from(secret));
}

export function messageBody(conversationId: string, text: string, id: string = randomUUID(), page?: Page) {
  return { id: conversationId, message: { id, role: "user", parts: [{ type: "text", text }] }, page };
}

export function textOf({ parts }: Pick<ChatMessage, "parts">) {
  return parts.map((part) => (part.type === "text" ? part.text : "")).join("");
}

/** A refusal as "status code". */
export async function refusalOf(pending: Response | Promise<Response>) {
  const response = await pending;
  return `${response.status} ${(await response.json()).error?.code}`;
}

/** Reads a reply's stream, as far as it is asked to. */
export function followReply(response: Response) {
  if (response.status !== 200) throw new Error(`Expected a stream, got ${response.status}`);
  const events = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  const reader = events.getReader();
  const chunks: StreamChunk[] = [];
  const next = async () => {
    const { value } = await reader.read();
    if (!value) throw new Error("The stream ended without [DONE]");
    if (value.data === "[DONE]") return undefined;
    chunks.push(JSON.parse(value.data));
    return chunks.at(-1);
  };
  const reply = {
    chunks,
    /** The answer so far, with resets applied. */
    get text() {
      const standing = chunks.slice(chunks.findLastIndex(({ type }) => type === "data-reset") + 1);
      return standing.map((chunk) => (chunk.type === "text-delta" ? chunk.delta : "")).join("");
    },
    get metadata() {
      return chunks.find((chunk) => chunk.type === "finish")?.messageMetadata;
    },
    /** The data of the last part of that name. */
    data(name: string) {
      return chunks
        .flatMap((chunk) => (chunk.type === `data-${name}` && "data" in chunk ? [chunk.data] : []))
        .at(-1);
    },
    async until(type: StreamChunk["type"]) {
      for (let chunk = await next(); chunk; chunk = await next()) if (chunk.type === type) return reply;
      throw new Error(`The stream ended without ${type}`);
    },
    async end() {
      while (await next());
      return reply;
    },
    leave: () => reader.cancel(),
  };
  return reply;
}

/** One visitor with one conversation. */
export async function openShopper(
  target: Target,
  options: {
    identity?: string;
    token?: string;
    conversationId?: string;
    headers?: Record<string, string>;
  } = {},
) {
  const send = typeof target === "string" ? (path, init) => fetch(target + path, init) : target;
  const { identity, conversationId = randomUUID() } = options;
  let { token } = options;
  const request = (method: string, path: string, body?: unknown): Promise<Response> =>
    send(path, {
      method,
      headers: { "content-type": "application/json", authorization: `Bearer ${token}`, ...options.headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  if (!token) {
    const response = await request("POST", "/api/visitors", { identity });
    if (!response.ok) throw new Error(`No token: ${await refusalOf(response)}`);
    token = (await response.json()).token;
  }
  const path = `/api/chat/${conversationId}`;
  const post = (text: string, { id, page }: { id?: string; page?: Page } = {}) =>
    request("POST", "/api/chat", messageBody(conversationId, text, id, page));
  const start = async (...message: Parameters<typeof post>) => followReply(await post(...message));
  return {
    token,
    conversationId,
    path,
    request,
    /** Sends a message and gives the bare response. */
    post,
    /** Sends a message and gives its reply unread. */
    start,
    /** Sends a message and reads the whole reply. */
    ask: async (...message: Parameters<typeof post>) => (await start(...message)).end(),
    /** Uploads a photo, and gives the bare response. */
    upload: (body: Buffer) =>
      send(`${path}/attachments`, { method: "POST", headers: { authorization: `Bearer ${token}` }, body }),
    /** Sends a message with the photos at these addresses, and gives the bare response. */
    postPhotos(urls: string[], text = "") {
      const files = urls.map((url) => ({ type: "file", url, mediaType: "image/jpeg" }));
      const message = { id: randomUUID(), role: "user", parts: [...files, { type: "text", text }] };
      return request("POST", "/api/chat", { id: conversationId, message });
    },
    resume: () => request("GET", `${path}/stream`),
    stop: () => request("POST", `${path}/stop`),
    transcript: async (): Promise<ConversationBody> => (await request("GET", path)).json(),
  };
}
