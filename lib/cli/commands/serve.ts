import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import next from "next";
import { installRuntime } from "@/lib/runtime/runtime";
import { openHome } from "../open-home";

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const runtime = openHome();
  installRuntime(runtime);
  const hostname = process.env.HOST || "127.0.0.1";
  const server = createServer();
  const app = next({ dev, dir: runtime.packageRoot, hostname, httpServer: server });
  await app.prepare();
  const handle = app.getRequestHandler();
  server.on("request", (request, response) => handle(request, response));
  await once(server.listen(Number(process.env.PORT || 3000), hostname), "listening");
  console.log(`店铺：http://${hostname}:${(server.address() as AddressInfo).port}/`);
}
