import type { Answer } from "@/db/connection/peers";
import { stopReplies } from "@/lib/chat/live-replies";
import { END_OF_STREAM, replayOf } from "@/lib/chat/reply-stream";
import { findLive, type ReplyCall } from "@/lib/chat/running-replies";
import { readTranscript } from "@/lib/chat/transcript";
import { askInPlayground, type TrialCall } from "@/lib/owner/evaluation/playground";
import type { Runtime } from "./runtime/runtime";

/** Answers another server, which has already checked who is asking. */
export async function answerPeer(runtime: Runtime, call: ReplyCall | TrialCall): Promise<Answer | string> {
  if (call.type === "trial") return JSON.stringify(await askInPlayground(runtime, call.question));
  const live = findLive(runtime, call.conversationId, call.replyTo);
  if (call.type === "stop") return stopReplies(live ? [live] : [], "stopped").then(() => "");
  if (live) return live.stream.read();
  // It has ended since the other server looked.
  const { messages } = await readTranscript(runtime, call.conversationId);
  const reply = messages.find(({ metadata }) => metadata.replyTo === call.replyTo);
  return reply ? replayOf(reply) : END_OF_STREAM;
}
