import type { NewsEvent } from "@/lib/protocol/messages";
import { pause, readStream } from "./api";
import { hasOpenRequest, type Line } from "./chat-state";

const RECONNECT_MS = 1000;
/** Where no stream gets through, the transcript is read this often instead. */
const LOOK_EVERY_MS = 15_000;

/**
 * Holds the news stream open while the shopper looks at the chat or waits for staff, and gives the function
 * that checks whether they do. A hidden tab lets go, because a browser has six connections for all its tabs.
 */
export function listenForNews(line: Line, catchUp: () => void): () => void {
  let listening: AbortController | undefined;

  const listen = async (wanted: AbortSignal) => {
    while (!wanted.aborted) {
      let heard = false;
      const attempt = new AbortController();
      wanted.onabort = () => attempt.abort();
      try {
        await readStream<NewsEvent>(await line.call("/news", { signal: attempt.signal }), ({ messageId }) => {
          heard = true;
          if (!line.get().messages.some(({ id }) => id === messageId)) catchUp();
        });
      } catch {}
      attempt.abort();
      if (!heard && !wanted.aborted) catchUp();
      // At random, so that a restarted server does not get every shopper back at once.
      await pause((heard ? RECONNECT_MS : LOOK_EVERY_MS) + Math.random() * 2000);
    }
  };

  return () => {
    const state = line.get();
    const expected = state.open || state.handoff || hasOpenRequest(state);
    const reachable = state.connection === "ok" && state.messages.length > 0 && !line.signal.aborted;
    if (!expected || !reachable || document.hidden) {
      listening?.abort();
      listening = undefined;
    } else if (!listening) {
      listening = new AbortController();
      listen(listening.signal);
    }
  };
}
