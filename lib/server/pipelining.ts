import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";

const MOST_WAITING = 16;

/** Settles when a request may be worked on; false if too many already wait on its connection. */
export type PipelineQueue = (request: IncomingMessage, response: ServerResponse) => Promise<boolean>;

/**
 * Node hands over pipelined requests all at once and keeps their answers in memory, so a client that never
 * reads could have any number of pages rendered. Here each waits until the answer before it has left.
 */
export function createPipelineQueue(): PipelineQueue {
  const waiting = new WeakMap<Socket, number>();
  return async ({ socket }, response) => {
    if (response.socket) return true;
    const ahead = waiting.get(socket) ?? 0;
    if (ahead >= MOST_WAITING) return false;
    waiting.set(socket, ahead + 1);
    await once(response, "socket");
    waiting.set(socket, (waiting.get(socket) ?? 1) - 1);
    return true;
  };
}
