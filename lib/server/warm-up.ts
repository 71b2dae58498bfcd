import { listCategories } from "@/db/products";
import type { Runtime } from "@/lib/runtime/runtime";
import { admitRequest, type PageHandler } from "./front-door";
import { listen } from "./listen";

/**
 * Loads the routes and the search's dictionaries before the first shopper needs them. The requests go
 * through a port of their own, so that they count against no real client's address.
 */
export async function warmUp(runtime: Runtime, handle: PageHandler): Promise<void> {
  const { server, origin } = await listen("127.0.0.1", 0);
  server.on("request", (request, response) =>
    admitRequest(handle, request, response, `warm-up ${request.url}`),
  );
  const ask = async (path: string, init?: RequestInit): Promise<string> =>
    (await fetch(origin + path, { ...init, signal: AbortSignal.timeout(30_000) })).text();
  try {
    const [category] = await listCategories(runtime.db);
    const { token } = JSON.parse(await ask("/api/visitors", { method: "POST" }));
    // Refused for having no message, so nothing is stored.
    await ask("/api/chat", { method: "POST", headers: { authorization: `Bearer ${token}` }, body: "{}" });
    await ask(`/api/products?q=${encodeURIComponent(`有没有五百以内的${category?.name ?? "商品"}`)}`);
    for (const path of ["/api/widget", "/widget.js", "/"]) await ask(path);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
