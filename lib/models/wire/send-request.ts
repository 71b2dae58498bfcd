import { request as http, type IncomingMessage } from "node:http";
import { request as https } from "node:https";
import { json } from "node:stream/consumers";
import { faultError } from "./fault";

export interface Server {
  baseUrl: string;
  apiKey?: string;
}

export interface WireRequest {
  url: string;
  apiKey?: string;
  /** JSON to post; without it the request is a GET. */
  body?: string;
  signal?: AbortSignal;
}

const CONNECT_MS = 5000;
const MAX_ERROR_LENGTH = 16_000;

/** Node's and OpenSSL's own messages mean nothing to an owner. */
const CAUSES: [code: RegExp, words: string][] = [
  [/ECONNREFUSED/, "这个地址上没有服务在运行"],
  [/ENOTFOUND|EAI_/, "找不到这个域名"],
  [/CERT|SIGNATURE/, "对方的 https 证书无效或已过期"],
  [/EPROTO|SSL|TLS/, "对方不接受 https 连接，地址也许应以 http:// 开头"],
  [/ECONNRESET|EPIPE|HPE_/, "连接被对方中断，请核对端口，以及地址是 http 还是 https"],
];

function connectionFault({ code = "" }: NodeJS.ErrnoException): Error {
  const kind = code === "ECONNRESET" || code === "EPIPE" ? "broken" : "unreachable";
  return faultError({ kind, text: CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? "网络不通" });
}

async function readRefusal(response: IncomingMessage): Promise<Error> {
  let text = "";
  try {
    for await (const chunk of response) {
      text += chunk;
      if (text.length > MAX_ERROR_LENGTH) break;
    }
  } catch {
    // The status says enough when the body is lost.
  }
  const { statusCode: status, headers } = response;
  return faultError({ kind: "said", status, text, retryAfter: headers["retry-after"] });
}

/**
 * Node's own client, because `fetch` puts every token through a web stream before we could merge it.
 * It follows no redirect, so a key goes only where the owner sent it. `response` gives text, and only for a 2xx.
 */
export function sendRequest({ url, apiKey, body, signal }: WireRequest): {
  response: Promise<IncomingMessage>;
  cancel(reason?: Error): void;
} {
  const request = (url.startsWith("https:") ? https : http)(url, {
    method: body === undefined ? "GET" : "POST",
    headers: {
      "content-type": "application/json",
      "user-agent": "daogou",
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    },
    signal,
  });
  request.once("socket", (socket) => {
    if (!socket.connecting) return;
    const timer = setTimeout(
      () => request.destroy(faultError({ kind: "timeout", text: "连接超时" })),
      CONNECT_MS,
    );
    for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
  });
  const response = new Promise<IncomingMessage>((resolve, reject) => {
    request.on("error", (error) => reject("fault" in error ? error : connectionFault(error)));
    request.once("response", (incoming) => {
      incoming.setEncoding("utf8");
      if ((incoming.statusCode ?? 0) < 300) resolve(incoming);
      else readRefusal(incoming).then(reject);
    });
  });
  request.end(body);
  return { response, cancel: (reason) => request.destroy(reason) };
}

/** A short exchange that is not a model's reply. */
export async function requestJson(
  { baseUrl, apiKey }: Server,
  path: string,
  body?: string,
  ms = 5000,
): Promise<unknown> {
  return json(
    await sendRequest({ url: baseUrl + path, apiKey, body, signal: AbortSignal.timeout(ms) }).response,
  );
}
