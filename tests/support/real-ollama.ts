import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { listInstalledModels } from "@/lib/models/ollama/discover";

async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/**
 * Starts the `ollama` on PATH on a port of its own, so that a test may stop it, behind a relay that records
 * each chat exchange. Gives undefined where there is no such program.
 */
export async function startRealOllama(contextWindow: number) {
  const placeholder = createServer();
  const port = await listen(placeholder);
  await new Promise((resolve) => placeholder.close(resolve));
  const child = spawn("ollama", ["serve"], {
    stdio: "ignore",
    env: {
      ...process.env,
      OLLAMA_HOST: `127.0.0.1:${port}`,
      OLLAMA_CONTEXT_LENGTH: `${contextWindow}`,
      OLLAMA_NO_CLOUD: "1",
      // Another Ollama may be downloading into the same folder.
      OLLAMA_NOPRUNE: "1",
    },
  });
  if (!(await once(child, "spawn").catch(() => undefined))) return undefined;
  const exited = once(child, "exit");

  const list = () => listInstalledModels({ baseUrl: `http://127.0.0.1:${port}` }).catch(() => undefined);
  let installed = await list();
  while (!installed) {
    if (child.exitCode !== null) throw new Error(`ollama serve exited with ${child.exitCode}`);
    installed = await setTimeout(250).then(list);
  }

  const relay = createServer(async (incoming, response) => {
    const sent = await buffer(incoming);
    const { url: path, method } = incoming;
    const upstream = request({ host: "127.0.0.1", port, path, method, agent: false }, (reply) => {
      const body = /chat/.test(path) ? JSON.parse(sent.toString()) : {};
      if (body.messages?.length) {
        const exchange = { path, body, status: reply.statusCode, answer: "" };
        ollama.exchanges.push(exchange);
        reply.on("data", (bytes) => {
          exchange.answer += bytes;
        });
        if (ollama.stopAtFirstToken) reply.once("data", () => child.kill());
      }
      reply.on("error", () => response.destroy()).pipe(response.writeHead(reply.statusCode, reply.headers));
    });
    response.on("close", () => upstream.destroy());
    upstream.on("error", () => response.destroy()).end(sent);
  });

  const ollama = {
    url: `http://127.0.0.1:${await listen(relay)}`,
    installed,
    exchanges: [],
    stopAtFirstToken: false,
    exited,
    async stop() {
      relay.close().closeAllConnections();
      child.kill();
      await exited;
    },
  };
  return ollama;
}
