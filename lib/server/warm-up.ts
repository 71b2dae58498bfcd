import { listCategories } from "@/db/shop/products";
import { withScratchChat } from "@/lib/chat/services";
import { configSchema } from "@/lib/config/schema";
import type { PageHandler } from "./front-door";
import { listen } from "./listen";
import { installRuntime, type Runtime } from "./runtime/runtime";

/** The real shop with no model, no limits of the owner's, and a chat database that is thrown away. */
function rehearsalOf(real: Runtime): Runtime & { close(): void } {
  const snapshot = real.config.current();
  const { models, roles, limits } = configSchema.parse({ models: {} });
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
    const [category] = await listCategories(runtime.db);
    const { token } = JSON.parse(await ask("/api/visitors", { method: "POST" }));
    const headers = { authorization: `Bearer ${token}` };
    // Twice for products, because V8 compiles a regular expression to machine code on its second use.
    const wanted = `有没有五百以内的${category?.name ?? "商品"}`;
    for (const [index, text] of [wanted, "退货的运费谁出", wanted].entries()) {
      const message = { id: `${index}`, role: "user", parts: [{ type: "text", text }] };
      await ask("/api/chat", { method: "POST", headers, body: JSON.stringify({ id: "rehearsal", message }) });
    }
    for (const path of ["/api/widget", "/"]) await ask(path);
  } finally {
    installRuntime(runtime);
    rehearsal.close();
    server.close().closeAllConnections();
  }
}
