import { convertToOpenAICompatibleChatMessages, prepareTools } from "@ai-sdk/openai-compatible/internal";
import { createParser } from "eventsource-parser";
import { isRecord } from "../repair/loose-json";
import type { ResolvedModel } from "../resolve-model";
import { faultError } from "./fault";
import type { WireReader, WireSink } from "./open-stream";
import { openStream } from "./open-stream";
import { finishPart, PROVIDER_KEY, type Provider } from "./provider";
import { addDetail, type Detail, type KeptDetails, keepDetails } from "./reasoning-details";
import { writeDeltas } from "./write-deltas";

export interface CallPiece {
  index?: number;
  id?: unknown;
  function?: { name?: unknown; arguments?: unknown };
  extra_content?: { google?: { thought_signature?: unknown } };
}

interface Call {
  index?: number;
  id: string;
  name: string;
  input: string;
  thoughtSignature?: string;
}

const MAX_CALLS = 256;
const MAX_LENGTH = 100_000;

const asText = (value: unknown): string =>
  typeof value === "string" ? value : value ? JSON.stringify(value) : "";

/** Joins the pieces of streamed calls. Servers differ in which pieces carry the index, the id and the name. */
function gatherCalls(): { calls: Call[]; push(piece: CallPiece): void } {
  const calls: Call[] = [];
  let length = 0;
  return {
    calls,
    push(piece) {
      const [id, name, input] = [
        asText(piece.id),
        asText(piece.function?.name),
        asText(piece.function?.arguments),
      ];
      // A piece with neither a name nor an index goes on with the call before it.
      let call = calls.findLast(
        (each) =>
          (each.index === piece.index || (!name && piece.index == null)) &&
          (!id || !each.id || each.id === id || !name),
      );
      const opensAnother =
        name && call?.name && (name !== call.name || (input.startsWith("{") && call.input));
      if (!call || opensAnother) {
        call = { index: piece.index, id, name, input: "" };
        calls.push(call);
      }
      call.id ||= id;
      call.name ||= name;
      call.input += input;
      call.thoughtSignature ||= asText(piece.extra_content?.google?.thought_signature) || undefined;
      length += input.length;
      if (calls.length > MAX_CALLS || length > MAX_LENGTH) {
        throw faultError({ kind: "broken", text: "调用没有尽头" });
      }
    },
  };
}

interface Delta {
  content?: unknown;
  reasoning_content?: unknown;
  reasoning?: unknown;
  reasoning_details?: unknown;
  tool_calls?: CallPiece[] | null;
}

/** Read without zod, because this runs for every token. */
interface Chunk {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string | null }[] | null;
  usage?: { prompt_tokens?: unknown; completion_tokens?: unknown } | null;
  error?: unknown;
  code?: unknown;
  object?: unknown;
}

function parseChunk(data: string): Chunk {
  try {
    return Object(JSON.parse(data));
  } catch {
    throw faultError({ kind: "broken", text: `无法解析的回复：${data}` });
  }
}

/** Throws the errors that arrive under HTTP 200. */
function readOpenAiEvents(sink: WireSink, kept: KeptDetails): WireReader {
  const deltas = writeDeltas(sink.send);
  let finishReason: string | undefined;
  let usage: Chunk["usage"];
  const details: Detail[] = [];
  const gathered = gatherCalls();
  /** The body so far, for as long as it might be one JSON document and no stream. */
  let whole: string | undefined = "";

  const readDelta = ({ content, reasoning_content, reasoning, reasoning_details, tool_calls }: Delta) => {
    if (reasoning_details)
      for (const piece of [reasoning_details].flat().filter(isRecord)) addDetail(details, piece as Detail);
    const thinking = reasoning_content || reasoning;
    if (thinking || content) sink.alive();
    if (thinking && typeof thinking === "string") deltas.push("thinking", thinking);
    if (content && typeof content === "string") deltas.push("text", content);
    if (Array.isArray(content)) {
      for (const part of content) {
        if (part?.type === "text") deltas.push("text", `${part.text ?? ""}`);
      }
    }
    if (!tool_calls?.length) return;
    sink.alive();
    deltas.end();
    for (const piece of tool_calls) gathered.push(piece);
  };

  const readChunk = (data: string) => {
    const chunk = parseChunk(data);
    const choice = chunk.choices?.[0];
    const isError = !choice && (chunk.code || chunk.object === "error" || Array.isArray(chunk));
    if (isError || chunk.error || choice?.finish_reason === "error") {
      throw faultError({ kind: "said", text: data });
    }
    readDelta(choice?.delta ?? choice?.message ?? {});
    finishReason = choice?.finish_reason || finishReason;
    usage = chunk.usage ?? usage;
  };

  const finish = () => {
    if (!finishReason) throw faultError({ kind: "broken", text: "回答中途断开" });
    deltas.end();
    for (const { id, name, input, thoughtSignature } of gathered.calls) {
      // The first call carries the details for the whole step.
      const detailsId = details[0] && kept.keep(details.splice(0));
      const signed =
        thoughtSignature || detailsId ? { [PROVIDER_KEY]: { thoughtSignature, detailsId } } : undefined;
      sink.send({ type: "tool-call", toolCallId: id, toolName: name, input, providerMetadata: signed });
    }
    sink.send(finishPart(finishReason, usage?.prompt_tokens, usage?.completion_tokens));
    sink.close();
  };

  const parser = createParser({
    onEvent({ data }) {
      whole = undefined;
      if (data.trim() === "[DONE]") finish();
      else if (data) readChunk(data);
    },
    onError({ field, value }) {
      // llama.cpp has reported errors in a field of their own.
      if (field === "error") throw faultError({ kind: "said", text: value ?? "" });
    },
  });
  return {
    push(text) {
      if (whole !== undefined) whole += text;
      parser.feed(text);
    },
    end() {
      const document = whole?.replace(/^:.*/gm, "").trim();
      if (document && !document.startsWith("data:")) readChunk(document);
      else parser.feed("\n\n");
      finish();
    },
  };
}

/**
 * The SDK writes the messages and tools. The reply is read here, as Ollama's is, because the SDK's reader costs
 * more by the token than all the rest of a turn.
 */
export function createOpenAiProvider({ baseUrl, model, apiKey, timeouts }: ResolvedModel): Provider {
  const kept = keepDetails();
  return (options) => {
    const { tools, toolChoice } = prepareTools({ tools: options.tools, toolChoice: options.toolChoice });
    const body = JSON.stringify({
      model,
      max_tokens: options.maxOutputTokens,
      ...options.providerOptions?.[PROVIDER_KEY],
      messages: convertToOpenAICompatibleChatMessages(kept.restore(options.prompt)),
      tools,
      tool_choice: toolChoice,
      stream: true,
      stream_options: { include_usage: true },
    });
    const request = { url: `${baseUrl}/chat/completions`, apiKey, body, signal: options.abortSignal };
    return openStream(request, timeouts, (sink) => readOpenAiEvents(sink, kept));
  };
}
