// One HTTP exchange of a source, read whole and tried again. No message quotes the address, which may hold a secret.

import { InputProblem, MAX_FILE_BYTES, TOO_LARGE } from "../problems";
import type { RunContext } from "./types";

export interface Answer {
  status: number;
  headers: Headers;
  bytes: Buffer;
}

type Asking = RequestInit & { url: string; seconds?: number };

const ATTEMPTS = { throttled: 7, broken: 3 };
const LONGEST_WAIT_MS = 120_000;

async function exchange({ url, seconds = 60, ...init }: Asking): Promise<Answer> {
  const headers = new Headers(init.headers);
  if (!headers.has("user-agent")) headers.set("user-agent", "Mozilla/5.0 (compatible; Daogou)");
  // A redirect would carry the secret along.
  const response = await fetch(url, {
    ...init,
    headers,
    redirect: "manual",
    signal: AbortSignal.timeout(seconds * 1000),
  });
  const chunks: Uint8Array[] = [];
  let size = Number(response.headers.get("content-length")) > MAX_FILE_BYTES ? Infinity : 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new InputProblem(TOO_LARGE);
    chunks.push(chunk);
  }
  return { status: response.status, headers: response.headers, bytes: Buffer.concat(chunks) };
}

function causeOf(error: unknown): string {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  const code = cause?.code ?? name;
  if (name === "TimeoutError") return "对方网站太久没有回应。";
  if (code === "ENOTFOUND") return "找不到这个网站，请检查网址。";
  if (/CERT|SSL|TLS|SIGNATURE/.test(code)) return `对方网站的证书有问题（${code}）。`;
  return /SOCKET|RESET|LENGTH|Z_/.test(code) ? "连接中途断开，内容没有传完。" : `连不上对方网站（${code}）。`;
}

function askedWaitMs({ headers }: Answer): number {
  const asked = headers.get("retry-after") ?? "";
  return Number(asked) * 1000 || Date.parse(asked) - Date.now() || 0;
}

/** `ask` is called for each attempt, since a signature may be used only once. Gives any answer below 500 but a 429. */
export async function request({ wait }: Pick<RunContext, "wait">, ask: () => Asking): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    const answer = await exchange(ask()).catch((error) => {
      if (error instanceof InputProblem) throw error;
      if (attempt >= ATTEMPTS.broken) throw new InputProblem(causeOf(error));
    });
    if (answer && answer.status < 500 && answer.status !== 429) return answer;
    const pause = Math.max(1000 * 2 ** (attempt - 1), answer ? askedWaitMs(answer) : 0);
    const throttled = answer?.status === 429;
    if (answer && (attempt >= ATTEMPTS[throttled ? "throttled" : "broken"] || pause > LONGEST_WAIT_MS))
      throw new InputProblem(
        throttled ? "对方网站一直在限制访问频率（429）。" : `对方网站出错了（${answer.status}）。`,
      );
    await wait(pause);
  }
}

/** Undefined for what is not JSON. */
export function jsonOf({ bytes }: Pick<Answer, "bytes">): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

/** For an answer that a platform's API should not have given. */
export function unexpected({ status, headers }: Answer, platform: string): InputProblem {
  const location = headers.get("location") ?? "";
  if (status >= 300 && status < 400)
    return new InputProblem(
      `这个网址会跳转${URL.canParse(location) ? `到 ${new URL(location).origin}` : ""}。请核对网址，www 和 https 都要一致。`,
    );
  return new InputProblem(
    `对方返回的不是 ${platform} 的数据（${status}），可能是登录页、维护页或防火墙的拦截页。请核对网址。`,
  );
}
