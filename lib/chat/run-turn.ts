import type { Arrival, OpenTurn } from "@/db/chat/open-turn";
import { appendToTrace, saveTurn } from "@/db/chat/turns";
import { storageFault } from "@/db/connection/faults";
import type { TurnFigures, TurnResult } from "@/db/schema/chat/records";
import { answerTurn } from "@/lib/agent/answer-turn";
import { compressAfterReply } from "@/lib/agent/context/compress";
import type { Environment, Turn, TurnReport } from "@/lib/agent/types";
import type { ChatMessage, MessageMetadata } from "@/lib/protocol/messages";
import type { TraceEvent } from "@/lib/protocol/trace";
import { requestHandoff } from "./handoff";
import { endingOf } from "./live-replies";
import { createReplyRecorder, type ReplyRecorder } from "./reply-recorder";
import type { ReplyStream } from "./reply-stream";
import type { ChatServices } from "./services";
import { WORDING } from "./wording";

/** A report without `state` leaves the conversation's as it was. */
type Report = Omit<TurnReport, "state"> &
  Partial<Pick<TurnReport, "state">> & {
    /** The database went away under it, so it is to be asked for again. */
    cutOff?: boolean;
  };

const NO_REPORT: Report = { author: "system", model: null, steps: [], trace: [], flags: [], gaps: [] };

export function usageOf(
  trace: TraceEvent[],
): Pick<TurnFigures, "modelCalls" | "inputTokens" | "outputTokens" | "cost"> {
  const calls = trace.filter((event) => event.type === "model");
  const sum = (field: "inputTokens" | "outputTokens" | "cost"): number =>
    calls.reduce((total, call) => total + call[field], 0);
  return {
    modelCalls: calls.length,
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cost: sum("cost"),
  };
}

/** Whatever goes wrong in the agent, the shopper gets a sentence and the owner a flag. */
async function answerSafely(
  { log }: ChatServices,
  turn: Turn & { reply: ReplyRecorder },
  elapsed: () => number,
): Promise<Report> {
  const { reply, signal } = turn;
  let report = NO_REPORT;
  let detail = "回复为空";
  try {
    if (!signal.aborted) report = await answerTurn(turn);
    if (signal.aborted || !reply.isBlank()) return report;
  } catch (err) {
    if (signal.aborted) return report;
    log.error({ err, conversationId: turn.shopper.conversationId }, "turn failed");
    if (storageFault(err) === "away") return { ...report, cutOff: true };
    detail = String(err).slice(0, 300);
  }
  reply.reset();
  reply.text(WORDING.failed);
  return {
    ...report,
    author: "system",
    trace: [...report.trace, { type: "error", detail, at: elapsed() }],
    flags: [...report.flags, "error"],
  };
}

async function compress(
  services: ChatServices,
  turn: Turn,
  replySeq: number,
  elapsed: () => number,
): Promise<void> {
  const { shop, snapshot, models, model } = turn;
  const { conversationId } = turn.shopper;
  try {
    if (services.chat.closing) return;
    const entry = await compressAfterReply({ shop, snapshot, models, model, conversationId });
    if (entry) await appendToTrace(services.db, replySeq, { ...entry, at: elapsed() });
  } catch (err) {
    if (!services.chat.closing) services.log.error({ err, conversationId }, "compression failed");
  }
}

/** Answers a stored message into `stream`, and stores the reply before sending `finish`. */
export async function runTurn(
  services: ChatServices,
  incoming: IncomingMessage,
  { message, reply: row }: OpenTurn,
  stream: ReplyStream,
  signal: AbortSignal,
): Promise<TurnResult> {
  const { db, now, models, meaning, log } = services;
  const { visitor, conversationId, clientAddress, environment, model, arrivedAt } = incoming;
  const snapshot = services.config.current();
  const elapsed = (): number => now() - arrivedAt;
  const reply = createReplyRecorder({
    send: stream.send,
    thinking: snapshot.config.thinking,
    elapsed,
    signal,
  });
  const turn = {
    shop: { db, now, meaning, settings: snapshot.config.shop },
    snapshot,
    models,
    model,
    environment,
    shopper: { visitorId: visitor.id, customerId: visitor.customerId, conversationId, clientAddress },
    message,
    reply,
    signal,
    requestHandoff: (reason: string, urgent?: boolean) =>
      requestHandoff(services, conversationId, reason, urgent),
  };

  const report = await answerSafely(services, turn, elapsed);
  const { parts, thinkingMs, timings } = reply.finish();
  const metadata: MessageMetadata = {
    author: report.author,
    status: report.cutOff ? "interrupted" : endingOf(signal),
    createdAt: row.createdAt,
    replyTo: message.id,
    ...(thinkingMs !== undefined && { thinkingMs }),
  };
  const shown: ChatMessage = { id: row.id, role: "assistant", metadata, parts };
  const figures = {
    ...timings,
    ...usageOf(report.trace),
    model: report.model,
    configVersion: snapshot.version,
  };
  const result = { message: shown, figures, trace: report.trace, flags: report.flags };

  try {
    await saveTurn(db, { ...report, ...result, conversationId, replySeq: row.seq, startedAt: arrivedAt });
    log.info({ conversationId, status: metadata.status, flags: report.flags, ...figures }, "turn");
  } catch (err) {
    log.error({ err, conversationId }, "reply not stored");
    metadata.status = "interrupted";
    stream.send({ type: "error", errorText: WORDING.notSaved });
  }
  services.chat.metrics?.count(result);
  stream.send({ type: "finish", messageMetadata: metadata });
  // After the stream's last write, and apart from the conversation's queue.
  if (metadata.status !== "interrupted") setImmediate(compress, services, turn, row.seq, elapsed);
  return result;
}

export interface IncomingMessage extends Arrival {
  clientAddress: string;
  environment: Environment;
  /** One named model in place of the roles, or null for basic mode. */
  model?: string | null;
}
