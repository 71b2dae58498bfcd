import type { ChatMessage, MessagePart, StreamChunk } from "@/lib/protocol/messages";

/** A streamed text keeps its id, so that later deltas find it. */
type Part = MessagePart & { id?: string };

function upsert(parts: Part[], type: string, id: string | undefined, make: (old?: Part) => Part): Part[] {
  const old = id === undefined ? undefined : parts.find((part) => part.type === type && part.id === id);
  return old ? parts.map((part) => (part === old ? make(old) : part)) : [...parts, make()];
}

/** The reply after one more chunk of its stream; undefined until it has started. */
export function applyChunk(reply: ChatMessage | undefined, chunk: StreamChunk): ChatMessage | undefined {
  if (chunk.type === "start") {
    return { id: chunk.messageId, role: "assistant", metadata: chunk.messageMetadata, parts: [] };
  }
  if (!reply) return reply;
  if ("messageMetadata" in chunk)
    return { ...reply, metadata: { ...reply.metadata, ...chunk.messageMetadata } };
  if (chunk.type === "data-reset")
    return { ...reply, parts: reply.parts.filter(({ type }) => type !== "text") };
  if ("data" in chunk) {
    if (chunk.transient || chunk.type === "data-status") return reply;
    return { ...reply, parts: upsert(reply.parts, chunk.type, chunk.id, () => chunk) };
  }
  if (chunk.type !== "reasoning-start" && !("delta" in chunk)) return reply;

  const type = chunk.type === "text-delta" ? "text" : "reasoning";
  const delta = "delta" in chunk ? chunk.delta : "";
  const parts = upsert(reply.parts, type, chunk.id, (old) => ({
    type,
    id: chunk.id,
    text: (old && "text" in old ? old.text : "") + delta,
  }));
  return { ...reply, parts };
}
