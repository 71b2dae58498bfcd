import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setImmediate } from "node:timers/promises";
import { WORDING } from "./wording";

/** Longer than a proxy's usual 60 s, so that the proxy closes an idle connection and never reuses a closed one. */
const KEEP_ALIVE_MS = 65_000;
/** A connection on which nothing has moved for this long, such as one that is never read, is dropped. */
const IDLE_SOCKET_MS = 600_000;

/** A turn of the event loop this short leaves next to no time for a connection to arrive unseen. */
const BRIEF_TURN_MS = 0.5;
const LONGEST_LULL_WAIT_MS = 1_000;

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

/**
 * Waits for a moment at which the port can be closed. The system resets connections that it has taken and Node has not,
 * of which a busy process has several, and Node takes one in each turn of its loop.
 */
export async function untilLull(server: Server): Promise<void> {
  const deadline = performance.now() + LONGEST_LULL_WAIT_MS;
  let quietTurns = 0;
  const onConnection = (): void => {
    quietTurns = -1;
  };
  server.on("connection", onConnection);
  // The first turn may have begun after the loop's look at the port.
  while (quietTurns < 2 && performance.now() < deadline) {
    const before = performance.now();
    await setImmediate();
    quietTurns = performance.now() - before < BRIEF_TURN_MS ? quietTurns + 1 : 0;
  }
  server.off("connection", onConnection);
}
