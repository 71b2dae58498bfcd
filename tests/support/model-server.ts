import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate, setTimeout } from "node:timers/promises";
import { estimateTokens } from "../../lib/models/tokens";
import { type ScriptedCall, wires } from "./model-wires";

export interface ScriptedRequest {
  wire: keyof typeof wires;
  /** How many chat requests came before this one. */
  index: number;
  model: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: tests look at whatever was sent
  body: any;
  messages: { role: string; content: string; [field: string]: unknown }[];
  system: string;
  /** The last user message. */
  user: string;
  /** Every message's text, joined. */
  prompt: string;
  toolNames: string[];
  /** The tool results that follow the last user message. */
  toolResults: string[];
  /** Settles when the connection has closed; true if the client left before the reply's end. */
  abandoned: Promise<boolean>;
}

/** A string is sent two characters at a time. A list gives the exact deltas, and waits at each promise. */
type Deltas = string | (string | Promise<unknown>)[];

export interface ScriptedReply {
  thinking?: Deltas;
  text?: Deltas;
  toolCalls?: ScriptedCall[];
  /** Keep-alives alone are sent until this settles. */
  hold?: Promise<unknown>;
  /** Milliseconds between deltas. */
  tokenMs?: number;
  /** Cuts the bytes into writes of these sizes, in rotation. */
  cutBytes?: number[];
  /** Defaults to an estimate; null reports none. */
  usage?: { input: number; output: number } | null;
  /** A whole HTTP response in place of the stream. */
  http?: { status: number; body?: unknown; headers?: Record<string, string> };
  /** Sent as it is after the deltas. */
  raw?: string;
  /**
   * In place of a normal finish: `drop` breaks the connection, `close` ends the body with no last line,
   * `stall` goes silent, and an object is sent as an error in mid-stream.
   */
  end?: "length" | "content_filter" | "network_error" | "drop" | "close" | "stall" | { error: unknown };
}

export type Script = (request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>;

export interface InstalledModel {
  name: string;
  capabilities?: string[];
  contextLength?: number;
  parameterSize?: string;
  remoteHost?: string;
  finetune?: string;
}

/** A promise for `hold` or a list of deltas, which the test settles with `release`. */
export function createHold() {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  return { held, release };
}

function sendWhole(response: ServerResponse, { status, body = "", headers }: ScriptedReply["http"]) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(typeof body === "string" ? body : JSON.stringify(body));
}

async function play(reply: ScriptedReply, request: ScriptedRequest, response: ServerResponse) {
  const wire = wires[request.wire];
  let writes = 0;
  const write = async (text: string) => {
    if (!reply.cutBytes) return void response.write(text);
    for (let rest = Buffer.from(text); rest.length > 0; await setImmediate()) {
      const size = reply.cutBytes[writes++ % reply.cutBytes.length];
      response.write(rest.subarray(0, size));
      rest = rest.subarray(size);
    }
  };
  response.writeHead(200, { "content-type": wire.contentType }).flushHeaders();
  if (reply.hold) {
    const beat = setInterval(() => response.write(wire.keepAlive), 50);
    await Promise.race([reply.hold, request.abandoned]);
    clearInterval(beat);
  }

  let output = 0;
  for (const kind of ["thinking", "text"] as const) {
    const deltas = reply[kind] ?? [];
    for (const delta of typeof deltas === "string" ? (deltas.match(/.{1,2}/gsu) ?? []) : deltas) {
      if (response.destroyed) return;
      if (typeof delta !== "string") await delta;
      else {
        if (output++ > 0 && reply.tokenMs) await setTimeout(reply.tokenMs);
        await write(wire[kind](delta));
      }
    }
  }
  for (const [index, call] of (reply.toolCalls ?? []).entries()) {
    for (const part of wire.call({ id: `call_${request.index}_${index}`, ...call }, index)) await write(part);
  }
  if (reply.raw) await write(reply.raw);

  const { end = reply.toolCalls?.length ? "tool_calls" : "stop" } = reply;
  if (end === "stall") return;
  if (end === "drop") return void response.write(wire.keepAlive, () => response.destroy());
  if (typeof end === "object") await write(wire.error(end));
  else if (end !== "close") {
    const input = estimateTokens(JSON.stringify([request.body.messages, request.body.tools]));
    await write(wire.finish(end, reply.usage === undefined ? { input, output } : reply.usage));
  }
  response.end();
}

function describeRequest(body): Omit<ScriptedRequest, "wire" | "index" | "headers" | "abandoned"> {
  const messages = body.messages.map((message) => ({ ...message, content: message.content ?? "" }));
  const lastUser = messages.findLastIndex(({ role }) => role === "user");
  const textsOf = (list, wanted) => list.filter(({ role }) => role === wanted).map(({ content }) => content);
  return {
    body,
    messages,
    model: body.model,
    system: textsOf(messages, "system").join("\n"),
    user: messages[lastUser]?.content ?? "",
    prompt: messages.map(({ content }) => content).join("\n"),
    toolNames: (body.tools ?? []).map((tool) => tool.function.name),
    toolResults: textsOf(messages.slice(lastUser + 1), "tool"),
  };
}

/** A scripted model over real HTTP, on Ollama's wire and on OpenAI's. */
export async function startModelServer(
  script: Script = () => ({ text: "好的。" }),
  { port = 0, installed = [{ name: "scripted" }] }: { port?: number; installed?: InstalledModel[] } = {},
) {
  const requests: ScriptedRequest[] = [];
  /** Everything but chat: Ollama's listings, and its warm-ups. */
  const otherRequests: { path: string; body: ScriptedRequest["body"] }[] = [];
  const loaded = new Map<string, number>();

  const answerOther = (path: string, body) => {
    const model = installed.find(({ name }) => name === body?.model);
    if (path === "/api/tags") {
      const models = installed.map(({ name, parameterSize = "4.0B", remoteHost }) => ({
        name,
        digest: name,
        size: 2_500_000_000,
        remote_host: remoteHost,
        details: { parameter_size: parameterSize },
      }));
      return { models };
    }
    if (path === "/api/ps") {
      return { models: [...loaded].map(([name, context_length]) => ({ name, context_length })) };
    }
    if (path === "/api/pull") {
      if (body.model.includes("missing")) return { error: "pull model manifest: file does not exist" };
      installed.push({ name: body.model });
      const layers = [0, 50, 100].map((completed) => ({
        status: "pulling",
        digest: "a",
        total: 100,
        completed,
      }));
      return [...layers, { status: "success" }].map((step) => `${JSON.stringify(step)}\n`).join("");
    }
    if (path === "/api/chat") return { done: true, done_reason: "load" };
    if (path === "/v1/models") return { data: installed.map(({ name }) => ({ id: name })) };
    if (path !== "/api/show" || !model) return undefined;
    return {
      capabilities: model.capabilities ?? ["completion", "tools", "thinking"],
      model_info: {
        "general.finetune": model.finetune,
        "general.architecture": "qwen3",
        "qwen3.context_length": model.contextLength ?? 131072,
      },
    };
  };

  const server = createServer(async (incoming, response) => {
    const path = incoming.url;
    const body: ScriptedRequest["body"] = await json(incoming).catch(() => undefined);
    if (path === "/api/chat") {
      const trained = installed.find(({ name }) => name === body?.model)?.contextLength ?? Infinity;
      loaded.set(body?.model, Math.min(body?.options?.num_ctx ?? 4096, trained));
    }
    if (!body?.messages?.length || !["/api/chat", "/v1/chat/completions"].includes(path)) {
      otherRequests.push({ path, body });
      const answer = answerOther(path, body);
      return sendWhole(response, { status: answer ? 200 : 404, body: answer ?? { error: "not found" } });
    }
    const request: ScriptedRequest = {
      ...describeRequest(body),
      wire: path === "/api/chat" ? "ollama" : "openai",
      index: requests.length,
      headers: incoming.headers,
      abandoned: new Promise((resolve) => response.on("close", () => resolve(!response.writableEnded))),
    };
    requests.push(request);
    const reply = await handle.script(request);
    if (reply.http) sendWhole(response, reply.http);
    else await play(reply, request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const entry = { model: "scripted", contextWindow: 32768 };

  const handle = {
    url,
    /** May be replaced between requests. */
    script,
    requests,
    otherRequests,
    installed,
    /** A ready entry for `models`, on OpenAI's wire. */
    config: { provider: "openai-compatible" as const, baseUrl: `${url}/v1`, ...entry },
    ollamaConfig: { provider: "ollama" as const, baseUrl: url, ...entry },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return handle;
}

export type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
