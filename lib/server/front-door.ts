import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { storageFault } from "@/db/connection/faults";
import type { ErrorBody } from "@/lib/protocol/messages";
import { clientAddress, SOCKET_ADDRESS_HEADER } from "./http/client-address";
import { ERRORS } from "./http/error-response";
import { isOwnOrigin } from "./http/origins";
import type { Runtime } from "./runtime/runtime";
import { serveWidgetFile } from "./widget-files/serve-widget-file";

const MOST_WAITING = 16;

/** Settles when a request may be worked on; false if too many already wait on its connection. */
export type PipelineQueue = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

/**
 * Node hands over pipelined requests all at once and keeps their answers in memory, so a client that never
 * reads could have any number of pages rendered. Here each waits until the answer before it has left.
 */
export function createPipelineQueue(): PipelineQueue {
  const waiting = new WeakMap<Socket, number>();
  return async ({ socket }, response) => {
    if (response.socket) return true;
    const ahead = waiting.get(socket) ?? 0;
    if (ahead >= MOST_WAITING) return false;
    waiting.set(socket, ahead + 1);
    await once(response, "socket");
    waiting.set(socket, (waiting.get(socket) ?? 1) - 1);
    return true;
  };
}

/** Next's request handler. */
export type PageHandler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]);
const LINGER_MS = 2_000;

function refuse(response: ServerResponse, status: number, error: ErrorBody["error"]): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));
}

function hasReadablePath({ url = "" }: IncomingMessage): boolean {
  try {
    return !decodeURIComponent(new URL(url, "http://host").pathname).includes("\0");
  } catch {
    return false;
  }
}

/** Closing at once would lose the refusal that a client has yet to read, so the rest is discarded for a moment. */
function discardUnreadBody(request: IncomingMessage): void {
  if (request.complete) return;
  const { socket } = request;
  request.removeAllListeners("readable").resume();
  setTimeout(() => request.complete || socket.destroy(), LINGER_MS).unref();
}

/** Next refuses a server action whose Origin is not its Host, and a proxy may have rewritten Host. */
function vouchForOwnOrigin({ config }: Runtime, { url = "", headers }: IncomingMessage): void {
  if (!headers.origin || url.startsWith("/api/")) return;
  const own = isOwnOrigin({ get: (name) => headers[name]?.toString() ?? null }, config.current().config);
  if (own) headers["x-forwarded-host"] = new URL(headers.origin).host;
}

function refusePage(response: ServerResponse, status: number, seconds: number, message: string): true {
  response
    .writeHead(status, {
      "content-type": "text/plain; charset=utf-8",
      "retry-after": `${seconds}`,
      "cache-control": "no-store",
    })
    .end(message);
  return true;
}

/** The storefront's pages share their address's limit with the public routes, which count and refuse by themselves. */
async function refusesPage(
  runtime: Runtime,
  { url = "", headers }: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const [, area] = /^\/(api|admin|_next|demo)\b/.exec(URL.parse(url, "http://host")?.pathname ?? "") ?? [];
  try {
    // The console must show, and build on, what was last saved on any server.
    if (area === "admin")
      await runtime.shareSettings().catch((err) => storageFault(err) && Promise.reject(err));
    if (area) return false;
    const { limits, trustProxy } = runtime.config.current().config;
    const address = clientAddress(runtime, { get: (name) => headers[name]?.toString() ?? null }, trustProxy);
    const wait = await runtime.chat.limits.requests.take(address, limits.requestsPerMinute);
    return wait > 0 && refusePage(response, 429, wait, `访问太频繁了，请 ${wait} 秒后再试。`);
  } catch (error) {
    const fault = storageFault(error);
    if (!fault) throw error;
    return refusePage(response, 503, 5, ERRORS[`storage_${fault}`][1]);
  }
}

/** What must happen before Next sees a request: it gets its socket's address, and what Next would crash on is refused. */
export async function admitRequest(
  runtime: Runtime,
  handle: PageHandler,
  takeTurn: PipelineQueue,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  request.headers[SOCKET_ADDRESS_HEADER] = request.socket.remoteAddress ?? "";
  if (request.headers["x-forwarded-for"]) runtime.chat.proxySeenAt = runtime.now();
  response.once("finish", () => discardUnreadBody(request));
  if (!(await takeTurn(request, response))) {
    response.setHeader("connection", "close").setHeader("retry-after", "5");
    return refuse(response, 429, { code: "rate_limited", message: "这个连接上还有太多回答没有读取。" });
  }
  if (!METHODS.has(request.method ?? "")) {
    return refuse(response, 405, { code: "method_not_allowed", message: "不支持这种请求方法。" });
  }
  if (!hasReadablePath(request)) {
    return refuse(response, 400, { code: "invalid_request", message: "网址里有无法识别的字符。" });
  }
  if (await serveWidgetFile(runtime, request, response)) return;
  if (await refusesPage(runtime, request, response)) return;
  vouchForOwnOrigin(runtime, request);
  await handle(request, response);
}
