import { createParser } from "eventsource-parser";
import type { StreamChunk } from "@/lib/protocol/messages";

/** A phone that changes networks leaves a connection silent, not closed. Resuming is always safe. */
const SILENCE_MS = 45_000;

/** Reads server-sent events, and tells whether it reached its end or broke off. */
export async function readStream<Chunk = StreamChunk>(
  response: Response,
  onChunk: (chunk: Chunk) => void,
): Promise<boolean> {
  const reader = response.body?.getReader();
  if (!reader) return false;
  let whole = false;
  const decoder = new TextDecoder();
  const parser = createParser({
    onEvent({ data }) {
      if (data === "[DONE]") whole = true;
      else onChunk(JSON.parse(data));
    },
  });
  for (;;) {
    const watchdog = setTimeout(() => reader.cancel(), SILENCE_MS);
    try {
      const { done, value } = await reader.read();
      if (done) return whole;
      parser.feed(decoder.decode(value, { stream: true }));
    } catch {
      return whole;
    } finally {
      clearTimeout(watchdog);
    }
  }
}
