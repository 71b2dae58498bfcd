import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Sqlite } from "@/db/sqlite/driver";
import type { ConfigInput } from "@/lib/config/schema";
import { FULL_SIZE } from "../../support/bad-input";
import { startDaogou } from "../../support/daogou";
import { makeHome } from "../../support/home";
import { startModelServer } from "../../support/model-server";
import { onPostgres } from "../../support/postgres";

export const QUESTION = "有没有轻一点的三脚架";
export const ANSWER = "您可以看看上面这几款。点开卡片有详细介绍，拿不准的话我再帮您对比。";
export const NO_LIMITS = { requestsPerMinute: 1e6, messagesPerMinute: 1e6, tokensPerDay: 1e12 };

/** A home with a scripted model. `serve` starts the built product on it, or on `path`. */
export async function prepareShop(config: ConfigInput = {}, env: Record<string, string> = {}) {
  const model = await startModelServer(() => ({ text: ANSWER }));
  const scripted = { ...model.config, maxConcurrent: 500, maxOutputTokens: 8000 };
  const home = makeHome({ models: { scripted }, ...config });
  onTestFinished(() => model.close().then(home.remove));
  const serve = async (path = home.path) => {
    const server = await startDaogou(path, env);
    onTestFinished(() => server.stop("SIGKILL"));
    return server;
  };
  return { model, home, serve };
}

export function expectSoundDatabase(home: string) {
  if (onPostgres && !existsSync(join(home, "chat.db"))) return;
  const chat = new Sqlite(join(home, "chat.db"), { readonly: true });
  try {
    expect(chat.pragma("integrity_check", { simple: true })).toBe("ok");
    expect(chat.pragma("foreign_key_check")).toEqual([]);
  } finally {
    chat.close();
  }
}

/** The most memory that the server has ever held, where the system tells (Linux). */
export function expectBoundedMemory({ pid }: { pid: number }) {
  if (!existsSync(`/proc/${pid}/status`)) return;
  const peak = (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 1024) / 1e6;
  if (FULL_SIZE) console.log(`peak memory ${peak.toFixed(0)} MB`);
  expect(peak).toBeLessThan(500);
}

/** Runs `count` requests, `atOnce` at a time, and counts their outcomes: "200", or "status code". */
export async function tally(count: number, atOnce: number, send: () => Promise<Response>) {
  const outcomes: Record<string, number> = {};
  let left = count;
  const sender = async () => {
    while (left-- > 0) {
      const response = await send();
      const body = await response.text();
      const outcome = response.ok ? "200" : `${response.status} ${JSON.parse(body).error.code}`;
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: atOnce }, sender));
  if (FULL_SIZE) console.log(outcomes);
  return outcomes;
}
