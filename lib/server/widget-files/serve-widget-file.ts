import type { IncomingMessage, ServerResponse } from "node:http";
import type { Runtime } from "../runtime/runtime";
import { loaderAnswer, panelAnswer } from "./widget-files";

/**
 * Answers a request for /widget.js or /widget/*, and gives false for any other. These are served ahead of
 * Next, which drops Content-Encoding from a route's response.
 */
export async function serveWidgetFile(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const asked = /^\/widget(?:\.js|\/([^?]+))(?:\?|$)/.exec(request.url ?? "");
  if (!asked || (request.method !== "GET" && request.method !== "HEAD")) return false;
  const { status, headers, body } = asked[1]
    ? await panelAnswer(runtime, request.headers, asked[1])
    : await loaderAnswer(runtime, request.headers);
  response.writeHead(status, { ...headers, ...(body && { "content-length": body.length }) }).end(body);
  return true;
}
