import { once } from "node:events";
import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { useAgent as agentFor } from "request-filtering-agent";
import { DOCUMENT_TOO_LARGE, InputProblem, MAX_DOCUMENT_BYTES } from "../problems";

const MOST_REDIRECTS = 5;
const HEADERS = { "user-agent": "Mozilla/5.0 (compatible; Daogou)", "accept-encoding": "identity" };

export interface FetchOptions {
  /** The owner says that the address is on their own network. */
  allowPrivate?: boolean;
  seconds?: number;
}

function addressOf(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputProblem("请填写 http:// 或 https:// 开头的网址。");
  return url;
}

async function download(first: URL, allowPrivate: boolean, signal: AbortSignal): Promise<Buffer> {
  for (let [url, redirects] = [first, 0]; redirects <= MOST_REDIRECTS; redirects++) {
    // The agent checks the address that is really connected to, so neither a name nor a redirect gets round it.
    const agent = agentFor(url.href, { allowPrivateIPAddress: allowPrivate });
    const request = (url.protocol === "https:" ? getHttps : getHttp)(url, {
      agent,
      signal,
      headers: HEADERS,
    });
    try {
      const [response] = (await once(request, "response")) as [IncomingMessage];
      const { statusCode = 0, headers } = response;
      if (headers.location && statusCode >= 300 && statusCode < 400) {
        url = addressOf(headers.location, url);
        continue;
      }
      if (statusCode !== 200) {
        const cause =
          statusCode === 404 ? "没有这个页面" : statusCode < 500 ? "需要登录或不允许程序读取" : "出错了";
        throw new InputProblem(`对方网站${cause}（${statusCode}）。可以在浏览器里把网页另存为文件，再上传。`);
      }
      const chunks: Buffer[] = [];
      let size = 0;
      for await (const chunk of response as AsyncIterable<Buffer>) {
        size += chunk.length;
        if (Math.max(size, Number(headers["content-length"] ?? 0)) > MAX_DOCUMENT_BYTES)
          throw new InputProblem(DOCUMENT_TOO_LARGE);
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    } finally {
      request.on("error", () => {}).destroy();
    }
  }
  throw new InputProblem(`这个网址跳转超过 ${MOST_REDIRECTS} 次，请填写最终页面的网址。`);
}

export function fileNameOf(url: URL): string {
  const last = url.pathname.split("/").findLast(Boolean) ?? `${url.hostname}.html`;
  return new URLSearchParams(`name=${last}`).get("name")?.slice(-200) ?? last;
}

/** A help page, or a document behind an address, as a file. Throws an InputProblem. */
export async function fetchPage(
  address: string,
  { allowPrivate = false, seconds = 20 }: FetchOptions,
): Promise<{ name: string; bytes: Uint8Array }> {
  const typed = address.trim();
  const url = addressOf(/^[\w-]+(\.[\w-]+)+(:\d+)?(\/|$)/.test(typed) ? `https://${typed}` : typed);
  const signal = AbortSignal.timeout(seconds * 1000);
  try {
    return { name: fileNameOf(url), bytes: await download(url, allowPrivate, signal) };
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    if (signal.aborted) throw new InputProblem(`这个网址 ${seconds} 秒内没有读完，请稍后再试。`);
    const { code, message } = error as NodeJS.ErrnoException;
    if (message.includes("is not allowed"))
      throw new InputProblem(
        "这个网址指向本机或内网。如果它确实是您自己的内网页面，请勾选“允许内网地址”（命令行加 --allow-private）。",
      );
    throw new InputProblem(
      code === "ENOTFOUND" ? "找不到这个网站，请检查网址。" : `连不上这个网站（${code}）。`,
    );
  }
}
