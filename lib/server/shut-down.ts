import type { Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { stopReplies } from "@/lib/chat/live-replies";
import { endNews } from "@/lib/chat/news";
import { untilLull } from "./listen";
import type { Runtime } from "./runtime/runtime";
import { WORDING } from "./wording";

/** With the two waits that follow it, this stays under the 30 s that Kubernetes allows. */
const REPLY_WAIT_MS = 25_000;
const LAST_WAIT_MS = 2_000;
const ARRIVED_MS = 1_000;
/** Under npm, one Ctrl+C arrives twice: from the terminal, and passed on. */
const SAME_SIGNAL_MS = 1_000;

/** How long a server goes on as usual after it has begun to say that it is not ready, so that a load balancer can notice. */
export function readNoticeMs({ db }: Runtime): number {
  const given = process.env.DAOGOU_DRAIN_SECONDS || (db.peers.shared ? "5" : "0");
  if (!(Number(given) >= 0 && Number(given) <= 20)) throw new Error(WORDING.badNotice(given));
  return Number(given) * 1000;
}

/** Takes no new message and lets running replies finish. Those still running at `deadline` are stored as interrupted. */
async function drain(
  { chat }: Runtime,
  server: Server,
  noticeMs: number,
  deadline: Promise<unknown>,
): Promise<void> {
  chat.draining = true;
  if (noticeMs > 0) await Promise.race([sleep(noticeMs), deadline]);
  await untilLull(server);
  const closed = new Promise((resolve) => server.close(resolve));
  // A proxy passes a refused connection on to the next server, but not a request that is already here.
  if (noticeMs > 0) await Promise.race([closed, sleep(ARRIVED_MS)]);
  chat.closing = true;
  endNews(chat.news);
  // Node closes idle connections only once, and each finished reply leaves another.
  const closer = setInterval(() => server.closeIdleConnections(), 50);
  // A message that was waiting for the database may yet start its reply.
  const finished = async (): Promise<void> => {
    while (chat.replies.count() > 0) await Promise.allSettled(chat.replies.all().map(({ done }) => done));
  };
  await Promise.race([finished(), deadline]);
  await Promise.race([stopReplies(chat.replies.all(), "interrupted"), sleep(LAST_WAIT_MS)]);
  await Promise.race([closed, sleep(LAST_WAIT_MS)]);
  clearInterval(closer);
}

/** Drains and exits on SIGTERM or SIGINT. A second signal cuts the wait short. */
export function exitOnSignal(
  runtime: Runtime,
  server: Server,
  noticeMs: number,
  closePages: () => Promise<void>,
): void {
  let first: { at: number; hurry(): void } | undefined;
  const stop = async (signal: NodeJS.Signals): Promise<void> => {
    if (first) return performance.now() - first.at > SAME_SIGNAL_MS ? first.hurry() : undefined;
    const deadline = new Promise<void>((hurry) => {
      first = { at: performance.now(), hurry };
      setTimeout(hurry, REPLY_WAIT_MS);
    });
    const replies = runtime.chat.replies.count();
    console.log(WORDING.stopping(replies));
    runtime.log.info({ signal, replies }, "stopping");
    await drain(runtime, server, noticeMs, deadline);
    await Promise.race([closePages(), sleep(LAST_WAIT_MS / 4)]);
    process.exit(0);
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
}
