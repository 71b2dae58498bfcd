import { createParser } from "eventsource-parser";
import { isRecord } from "../repair/loose-json";
import { faultError } from "./fault";
import { type CallPiece, gatherCalls } from "./gather-calls";
import type { WireReader, WireSink } from "./open-stream";
import { finishPart, PROVIDER_KEY } from "./provider";
import type { KeptDetails } from "./reasoning-details";
import { addDetail, type Detail } from "./reasoning-details";
import { writeDeltas } from "./write-deltas";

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
export function readOpenAiEvents(sink: WireSink, kept: KeptDetails): WireReader {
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
