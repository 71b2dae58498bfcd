import { createHash } from "node:crypto";
import type { FileMark } from "@/db/schema/chat/sources";
import type { SourceOf } from "@/lib/config/source-schema";
import { fileNameOf } from "../../documents/fetch-page";
import { InputProblem } from "../../problems";
import { type Answer, request } from "../request";
import type { RunContext } from "../types";
import type { Fetched } from "./types";

const MOST_REDIRECTS = 5;
const JUST_WRITTEN_MS = 60_000;
const SECOND_LOOK_MS = 3000;

export const HEADER_LINE = /^([\w-]+):[ \t]*([ -~]+)$/;

function secretHeader(context: RunContext, variable?: string): Record<string, string> {
  if (!variable) return {};
  const [, name, value = ""] = HEADER_LINE.exec(context.secret(variable)) ?? [];
  if (!name) throw new InputProblem(`${variable} 应写成“Authorization: Bearer 密钥”这样的一行。`);
  return { [name]: value };
}

async function follow(
  context: RunContext,
  source: SourceOf<"file">,
  known?: FileMark,
): Promise<Answer & { url: URL }> {
  const first = new URL(source.url ?? "");
  const secret = secretHeader(context, source.headerEnv);
  for (let [url, redirects] = [first, 0]; redirects <= MOST_REDIRECTS; redirects++) {
    const headers = {
      ...(url.origin === first.origin && secret),
      ...(known?.etag && { "if-none-match": known.etag }),
      ...(known?.lastModified && { "if-modified-since": known.lastModified }),
    };
    // In its default mode fetch adds `Cache-Control: no-cache` to a condition, and some servers then send the whole file.
    const answer = await request(context, () => ({
      url: url.href,
      headers,
      cache: "no-cache",
      seconds: 240,
    }));
    const location = answer.status >= 300 && answer.status < 400 && answer.headers.get("location");
    if (!location || !URL.canParse(location, url.href)) return { ...answer, url };
    url = new URL(location, url);
    if (!/^https?:$/.test(url.protocol)) break;
  }
  throw new InputProblem("这个网址跳转的次数太多，请填写文件最终的网址。");
}

function refuseOtherThanFile({ status, bytes, url }: Answer & { url: URL }, source: SourceOf<"file">): void {
  if (status === 404) throw new InputProblem("这个网址上没有文件（404）。");
  if (status !== 200) throw new InputProblem(`对方不允许读取（${status}）。请检查网址和请求头里的密钥。`);
  if (
    !/^\s*<(?:!doctype html|html|head|body|script|!--)/i.test(
      new TextDecoder().decode(bytes.subarray(0, 200)),
    )
  )
    return;
  // Knowledge may be a web page, but not one that asks for a password or stands in for another.
  const pathOf = ({ pathname }: URL): string => pathname.replace(/\/$/, "");
  const isMoved = pathOf(url) !== pathOf(new URL(source.url ?? ""));
  if (source.kind !== "knowledge" || isMoved || /type=["']?password/i.test(bytes.toString("latin1")))
    throw new InputProblem(
      "这个网址给出的是一个网页（可能是登录页），不是要同步的文件。请检查网址和请求头里的密钥。",
    );
}

const isJustWritten = ({ headers }: Answer): boolean =>
  Date.parse(headers.get("date") ?? "") - Date.parse(headers.get("last-modified") ?? "") < JUST_WRITTEN_MS;

export const hashOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64url");

export async function downloadFile(
  context: RunContext,
  source: SourceOf<"file">,
  known?: FileMark,
): Promise<Fetched> {
  context.progress("正在下载文件…");
  let answer = await follow(context, source, known);
  if (known && answer.status === 304) return "unchanged";
  refuseOtherThanFile(answer, source);
  // With no stated length, an export that died halfway looks complete.
  const isDoubtful = isJustWritten(answer) || !answer.headers.has("content-length");
  if (isDoubtful && hashOf(answer.bytes) !== known?.hash) {
    await context.wait(SECOND_LOOK_MS);
    const [first, second] = [answer.bytes, await follow(context, source)];
    refuseOtherThanFile(second, source);
    const shared = Math.min(first.length, second.bytes.length);
    if (
      first.length !== second.bytes.length &&
      first.subarray(0, shared).equals(second.bytes.subarray(0, shared))
    )
      return "unfinished";
    answer = second;
  }
  const { headers, bytes, url } = answer;
  const lastModified = headers.get("last-modified") ?? undefined;
  return {
    name: fileNameOf(url),
    bytes,
    mark: { etag: headers.get("etag") ?? undefined, lastModified },
    writtenAt: Date.parse(lastModified ?? "") || undefined,
  };
}
