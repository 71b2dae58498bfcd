// One server asks another, and the answer streams back, all as notices. Nothing is sent for a reply that nobody follows.
import { randomUUID } from "node:crypto";
import type { Answer, Peers } from "../connection/peers";
import { away } from "./client";

/** In base64 and with its envelope, a piece stays under the 8,000 bytes of a notice. */
const PIECE_BYTES = 5600;
const BEAT_MS = 1000;
const SILENCE_MS = 4000;

type Notice = { key: string } & (
  | { type: "ask"; from: number; request: unknown }
  /** An empty piece says only that the answer is still coming. */
  | { type: "piece"; bytes: string }
  | { type: "end" | "fail" | "cancel" }
);

export interface Calls extends Pick<Peers, "call" | "serve"> {
  receive(payload: string): void;
  /** Notices may have been missed, so no answer under way can be trusted. */
  failAll(): void;
}

export function createCalls(own: number, notify: (id: number, payload: string) => Promise<unknown>): Calls {
  const send = (to: number, notice: Notice) => notify(to, JSON.stringify(notice));
  const open = new Map<string, (notice: Notice) => void>();
  let answerer: Parameters<Peers["serve"]>[0] | undefined;

  const answer = async (key: string, to: number, request: unknown): Promise<void> => {
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    open.set(key, stop);
    const piece = (bytes: Uint8Array) =>
      send(to, { key, type: "piece", bytes: Buffer.from(bytes).toString("base64") });
    const beat = setInterval(() => piece(new Uint8Array()).catch(stop), BEAT_MS);
    const write = async (chunk: Uint8Array): Promise<void> => {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES)
        await piece(chunk.subarray(at, at + PIECE_BYTES));
    };
    try {
      if (!answerer) throw new Error("Not a server.");
      const given = await answerer(request);
      if (typeof given === "string") await write(Buffer.from(given));
      else await given.pipeTo(new WritableStream({ write }), { signal: stopper.signal });
      await send(to, { key, type: "end" });
    } catch {
      // If this cannot be sent either, the caller notices the silence.
      await send(to, { key, type: "fail" }).catch(() => {});
    } finally {
      clearInterval(beat);
      open.delete(key);
    }
  };

  const call = (to: number, request: unknown): Answer => {
    const key = randomUUID();
    const fail = (): void => open.get(key)?.({ key, type: "fail" });
    const silence = setTimeout(fail, SILENCE_MS);
    const leave = (): void => {
      clearTimeout(silence);
      open.delete(key);
    };
    return new ReadableStream({
      start(controller) {
        open.set(key, (notice) => {
          if (notice.type === "piece") {
            silence.refresh();
            if (notice.bytes) controller.enqueue(Buffer.from(notice.bytes, "base64"));
            return;
          }
          leave();
          if (notice.type === "end") controller.close();
          else controller.error(away(new Error("另一台服务器没有回应")));
        });
        send(to, { key, type: "ask", from: own, request }).catch(fail);
      },
      async cancel() {
        leave();
        await send(to, { key, type: "cancel" }).catch(() => {});
      },
    });
  };

  return {
    call,
    serve(given) {
      answerer = given;
    },
    receive(payload) {
      const notice: Notice = JSON.parse(payload);
      if (notice.type === "ask") void answer(notice.key, notice.from, notice.request);
      else open.get(notice.key)?.(notice);
    },
    failAll() {
      for (const [key, tell] of open) tell({ key, type: "fail" });
    },
  };
}
