import type { ResolvedModel } from "../resolve-model";
import { faultError } from "./fault";
import type { Part } from "./provider";
import { sendRequest, type WireRequest } from "./send-request";

export interface WireSink {
  /** The model wrote something. Keep-alives do not count. */
  alive(): void;
  send(part: Part): void;
  close(): void;
}

/** Turns a body's text into parts. Either method throws to fail the stream. */
export interface WireReader {
  push(text: string): void;
  /** The body has ended and the sink is still open: close it, or throw. */
  end(): void;
}

const MAX_BODY_LENGTH = 32_000_000;
/** What may come without a token, and so the largest event that is ever parsed. */
const MAX_EVENT_LENGTH = 500_000;
/** After a read this large the process gets a turn, since more is waiting. */
const BURST_LENGTH = 8000;

/** One timer for a whole reply: a token only notes the time, and the timer looks when it fires. */
function watchSilence({ firstTokenMs, stallMs }: ResolvedModel["timeouts"], expire: (text: string) => void) {
  let lastToken: number | undefined;
  let timer = setTimeout(() => expire(`${firstTokenMs / 1000} 秒内没有开始回答`), firstTokenMs);
  const check = () => {
    const left = stallMs - (performance.now() - (lastToken ?? 0));
    if (left > 0) timer = setTimeout(check, left);
    else expire(`回答中途停顿超过 ${stallMs / 1000} 秒`);
  };
  return {
    alive() {
      const isFirst = lastToken === undefined;
      lastToken = performance.now();
      if (!isFirst) return;
      clearTimeout(timer);
      check();
    },
    stop: () => clearTimeout(timer),
  };
}

/** Posts a request and reads the reply straight off the socket, so that only merged parts enter a web stream. */
export async function openStream(
  request: WireRequest,
  timeouts: ResolvedModel["timeouts"],
  createReader: (sink: WireSink) => WireReader,
): Promise<ReadableStream<Part>> {
  const { response, cancel } = sendRequest(request);
  let fail: (error: Error) => void = cancel;
  const silence = watchSilence(timeouts, (text) => fail(faultError({ kind: "timeout", text })));
  const body = await response.catch((error) => {
    silence.stop();
    throw error;
  });

  let open = true;
  return new ReadableStream<Part>({
    start(controller) {
      fail = (error) => {
        if (open) controller.error(error);
        open = false;
        cancel();
      };
      let [length, lengthAtToken] = [0, 0];
      const reader = createReader({
        alive() {
          lengthAtToken = length;
          if (open) silence.alive();
        },
        send: (part) => open && controller.enqueue(part),
        close() {
          if (open) controller.close();
          open = false;
        },
      });
      const read = (text?: string) => {
        try {
          if (length > Math.min(MAX_BODY_LENGTH, lengthAtToken + MAX_EVENT_LENGTH)) {
            throw faultError({ kind: "broken", text: "回答没有尽头" });
          }
          if (open) text === undefined ? reader.end() : reader.push(text);
        } catch (error) {
          fail(error as Error);
        }
      };
      body.on("data", (text: string) => {
        length += text.length;
        read(text);
        if (text.length < BURST_LENGTH) return;
        body.pause();
        setImmediate(() => body.resume());
      });
      // A lost connection also closes the body, and the reader knows whether the reply was whole by then.
      body.once("close", () => {
        silence.stop();
        read();
      });
    },
    cancel() {
      open = false;
      cancel();
    },
  });
}
