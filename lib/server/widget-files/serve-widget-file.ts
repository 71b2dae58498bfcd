// The widget's built files over HTTP. They are public code, so any origin may fetch them.
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Config } from "@/lib/config/schema";
import { cutText } from "@/lib/protocol/text";
import type { LoaderSettings } from "@/lib/widget/loader/bridge";
import type { Runtime } from "../runtime/runtime";

const TITLE_LENGTH = 30;

interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: Buffer;
}

const folderOf = ({ packageRoot }: Runtime): string => join(packageRoot, "dist/widget");

function accepts(request: IncomingHttpHeaders, encoding: string): boolean {
  const offered = request["accept-encoding"]?.split(",") ?? [];
  return offered.some(
    (entry) => entry.split(";")[0]?.trim() === encoding && !/;\s*q=0(\.0*)?\s*$/.test(entry),
  );
}

function headersFor(file: string, cacheControl: string, encoding?: string): Record<string, string> {
  return {
    "content-type": `text/${file.endsWith(".css") ? "css" : "javascript"}; charset=utf-8`,
    "cache-control": cacheControl,
    vary: "Accept-Encoding",
    "access-control-allow-origin": "*",
    "cross-origin-resource-policy": "cross-origin",
    "x-content-type-options": "nosniff",
    ...(encoding && { "content-encoding": encoding }),
  };
}

export function loaderSettings({ widget, shop }: Config): LoaderSettings {
  const { color, position, offsetX, offsetY } = widget;
  const title = cutText(widget.title || `${shop.name}导购`, TITLE_LENGTH);
  return { title, color, position, offsetX, offsetY };
}

/** Revalidated on every page, so that a changed setting or an upgrade shows at once. */
async function loaderAnswer(runtime: Runtime, request: IncomingHttpHeaders): Promise<Answer> {
  const loader = await readFile(join(folderOf(runtime), "loader.js"), "utf8");
  // With `<` escaped, the script is safe even where a host's optimiser copies it into a page.
  const settings = JSON.stringify(loaderSettings(runtime.config.current().config)).replaceAll("<", "\\u003c");
  const script = `${loader}(${settings});`;
  const tag = `"${createHash("sha256").update(script).digest("hex").slice(0, 16)}"`;
  const encoding = accepts(request, "gzip") ? "gzip" : undefined;
  const headers = { ...headersFor("loader.js", "no-cache", encoding), etag: `W/${tag}` };
  if (request["if-none-match"]?.includes(tag)) return { status: 304, headers };
  return { status: 200, headers, body: encoding ? gzipSync(script, { level: 9 }) : Buffer.from(script) };
}

async function panelAnswer(runtime: Runtime, request: IncomingHttpHeaders, file: string): Promise<Answer> {
  const folder = folderOf(runtime);
  const isNamed = (name: string): boolean =>
    file.startsWith("panel-") ? name.startsWith("panel-") && extname(name) === extname(file) : name === file;
  const current = /^(panel|part)-\w+\.(js|css)$/.test(file)
    ? (await readdir(folder)).find(isNamed)
    : undefined;
  if (!current) return { status: 404 };
  // A page that was opened before an upgrade asks for the old name.
  if (current !== file) {
    return {
      status: 307,
      headers: { ...headersFor(file, "no-store"), location: current },
    };
  }
  const encoding = ["br", "gzip"].find((name) => accepts(request, name));
  const body = await readFile(join(folder, encoding ? `${file}.${encoding}` : file));
  return { status: 200, headers: headersFor(file, "public, max-age=31536000, immutable", encoding), body };
}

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
