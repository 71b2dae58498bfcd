import type { Database } from "@/db/connection/database";
import { listDevices } from "@/db/shop/fit";
import { listCategories } from "@/db/shop/products";
import { aimClassifier } from "@/lib/agent/read/aim";
import { withScratchChat } from "@/lib/chat/services";
import { configSchema } from "@/lib/config/schema";
import { isTopic } from "@/lib/shop/knowledge/topics";
import { EXAMPLES } from "@/lib/shop/meaning/gist";
import type { PageHandler } from "./front-door";
import { listen } from "./listen";
import { installRuntime, type Runtime } from "./runtime/runtime";

/** In a large shop, where each turn is slow, only the first few are asked. */
const ALWAYS_ASKED = 4;
const LONGEST_MS = 1500;
const ROUNDS = 6;

/** The commonest forms of question, several times over, since V8 compiles only what it has seen repeated. */
async function questionsFor(db: Database): Promise<string[]> {
  const [categories, devices] = await Promise.all([listCategories(db), listDevices(db)]);
  const goods = (at: number): string => categories[at % categories.length]?.name ?? "商品";
  const needs = EXAMPLES.filter(({ subject }) => subject === "need");
  const onRules = EXAMPLES.filter(({ subject }) => isTopic(subject));
  const sample = (some: typeof EXAMPLES, at: number): string =>
    some[Math.floor((some.length * at) / ROUNDS)]?.text ?? "";
  return Array.from({ length: ROUNDS }, (_, round) => [
    `有没有五百以内的${goods(round * 3)}`,
    sample(onRules, round),
    sample(needs, round),
    `我的${devices[round]?.name ?? "朋友"}想配个${goods(round * 3 + 1)}，推荐一款`,
    round % 2 ? `轻一点的${goods(round)}有货吗` : `最便宜的${goods(round * 3 + 2)}是哪款`,
    sample(needs, round + 0.5),
  ]).flat();
}

/** The real shop with no model, no limits of the owner's, and a chat database that is thrown away. */
function rehearsalOf(real: Runtime): Runtime & { close(): void } {
  const snapshot = real.config.current();
  const { models, roles, limits } = configSchema.parse({ models: {}, limits: { messagesPerMinute: 1000 } });
  const config = { ...snapshot.config, models, roles, limits };
  return {
    ...withScratchChat(real),
    config: { ...real.config, current: () => ({ ...snapshot, config, version: "rehearsal" }) },
  };
}

/**
 * Plays one shopper through the routes, so that the first real one finds the code compiled and the search's
 * dictionaries loaded. The routes see another runtime meanwhile, so no real request may be let in yet.
 */
export async function warmUp(runtime: Runtime, handle: PageHandler): Promise<void> {
  const { server, origin } = await listen("127.0.0.1", 0);
  server.on("request", handle);
  const ask = async (path: string, init?: RequestInit): Promise<string> =>
    (await fetch(origin + path, { ...init, signal: AbortSignal.timeout(30_000) })).text();
  const rehearsal = rehearsalOf(runtime);
  installRuntime(rehearsal);
  try {
    const { token } = JSON.parse(await ask("/api/visitors", { method: "POST" }));
    const headers = { authorization: `Bearer ${token}` };
    let until = Infinity;
    for (const [index, text] of (await questionsFor(runtime.db)).entries()) {
      if (index >= ALWAYS_ASKED && performance.now() > until) break;
      const message = { id: `${index}`, role: "user", parts: [{ type: "text", text }] };
      await ask("/api/chat", {
        method: "POST",
        headers,
        body: JSON.stringify({ id: `rehearsal-${Math.floor(index / 3)}`, message }),
      });
      // The first question also learns the example sentences, which must not use up the others' time.
      if (index === 0) until = performance.now() + LONGEST_MS;
    }
    await aimClassifier();
    for (const path of ["/api/widget", "/"]) await ask(path);
  } finally {
    installRuntime(runtime);
    rehearsal.close();
    server.close().closeAllConnections();
  }
}
