import type { ResolvedModel } from "../resolve-model";
import { faultError } from "../wire/fault";
import { openStream, type WireReader, type WireSink } from "../wire/open-stream";
import { finishPart, type Provider } from "../wire/provider";
import { writeDeltas } from "../wire/write-deltas";
import { ollamaChatBody } from "./chat-body";

/** Read without zod, because this runs for every token. */
interface Line {
  message?: {
    content?: unknown;
    thinking?: unknown;
    tool_calls?: { id?: string; function?: { name?: string; arguments?: unknown } }[];
  };
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  eval_count?: number;
  error?: unknown;
}

function readLines(sink: WireSink): WireReader {
  const deltas = writeDeltas(sink.send);
  const readLine = (text: string) => {
    if (!text.trim()) return;
    const line: Line = JSON.parse(text);
    if (line.error) throw faultError({ kind: "said", text });
    const { thinking, content, tool_calls } = line.message ?? {};
    if (thinking || content || tool_calls) sink.alive();
    if (thinking && typeof thinking === "string") deltas.push("thinking", thinking);
    if (content && typeof content === "string") deltas.push("text", content);
    if (tool_calls || line.done) deltas.end();
    for (const { id = "", function: { name = "", arguments: input = {} } = {} } of tool_calls ?? []) {
      sink.send({ type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(input) });
    }
    if (!line.done) return;
    sink.send(finishPart(line.done_reason || undefined, line.prompt_eval_count, line.eval_count));
    sink.close();
  };

  let rest = "";
  return {
    push(text) {
      const lines = (rest + text).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) readLine(line);
    },
    end() {
      readLine(rest);
      // Has no effect if that was the last line. Ollama also ends a reply this way when a token repeats.
      throw faultError({ kind: "broken", text: "回答中途断开" });
    },
  };
}

/** Ollama's native API: unlike /v1, it can set the window and it reports errors in mid-stream. */
export function createOllamaProvider(model: ResolvedModel): Provider {
  const { baseUrl, apiKey, timeouts } = model;
  return (options) => {
    const body = ollamaChatBody(model, options);
    return openStream(
      { url: `${baseUrl}/api/chat`, apiKey, body, signal: options.abortSignal },
      timeouts,
      readLines,
    );
  };
}
