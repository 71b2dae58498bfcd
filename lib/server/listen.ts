import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { WORDING } from "./wording";

/** Longer than a proxy's usual 60 s, so that the proxy closes an idle connection and never reuses a closed one. */
const KEEP_ALIVE_MS = 65_000;
/** A connection on which nothing has moved for this long, such as one that is never read, is dropped. */
const IDLE_SOCKET_MS = 600_000;

const LOOPBACK_OF: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

export function readPort(given: string): number {
  if (!/^\d{1,5}$/.test(given.trim()) || Number(given) > 65535) throw new Error(WORDING.badPort(given));
  return Number(given);
}

/** Takes the port, or throws a message for the owner. `origin` is an address that works on this machine. */
export async function listen(
  host: string,
  port: number,
): Promise<{ server: Server; port: number; origin: string }> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }).setTimeout(IDLE_SOCKET_MS);
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new Error(WORDING.cannotListen((error as NodeJS.ErrnoException).code, host, port));
  }
  const taken = (server.address() as AddressInfo).port;
  const reachable = LOOPBACK_OF[host] ?? host;
  return {
    server,
    port: taken,
    origin: `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${taken}`,
  };
}
