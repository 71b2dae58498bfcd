import { setImmediate } from "node:timers/promises";
import type { LanguageModelV3StreamPart } from "@ai-sdk/provider";
import { classifyFailure, type Failure, type Lessons } from "./classify-failure";
import type { LiveModel } from "./live-model";
import type { WrittenCall } from "./repair/parse-calls";
import { readReply } from "./repair/read-reply";
import { settleCalls } from "./repair/settle-calls";
import { estimateShaped, shapeRequest } from "./shape-request";
import { estimateTokens } from "./tokens";
import type { ModelEvent, ModelOutcome, ModelRequest } from "./types";
import { faultError, faultOf } from "./wire/fault";
import { PROVIDER_KEY, ranIntoLimit } from "./wire/provider";

export type Answer = ModelOutcome & { status: "answered" };

export interface Attempt {
  result: Answer | Failure;
  /** Absent when the server wrote nothing, and so charged nothing. */
  usage?: { inputTokens: number; outputTokens: number };
}

export interface AttemptOptions {
  thinking: boolean;
  signal: AbortSignal;
  now(): number;
  onEvent(event: ModelEvent): void;
}

const HOLD_REPLIES = 5;
/** For servers that ignore the output limit. No token is this long on average. */
const MAX_CHARACTERS_A_TOKEN = 12;
/** A reply that comes in a burst is read in pieces, and the process gets a turn after so much work. */
const PIECE = /.{1,500}/gsu;
const MAX_WORK_MS = 10;

function toWrittenCall(
  part: LanguageModelV3StreamPart & { type: "tool-call" },
  signedBy: string,
): WrittenCall {
  const signed = part.providerMetadata?.[PROVIDER_KEY];
  const providerMetadata = signed && { [PROVIDER_KEY]: { ...signed, signedBy } };
  return { id: part.toolCallId, name: part.toolName, input: part.input, providerMetadata };
}

const sendsSwitch = ({ model }: LiveModel, lessons: Lessons, thinking: boolean): boolean =>
  !thinking && Object.keys(lessons.thinkingOff ?? model.preset.thinkingOff ?? {}).length > 0;

async function send(
  live: LiveModel,
  lessons: Lessons,
  request: ModelRequest,
  options: AttemptOptions,
): Promise<Attempt> {
  const { model, size } = live;
  const shaped = shapeRequest(request, model, lessons, options.thinking);
  const plain = estimateShaped(shaped);
  const maxOutputTokens = size.outputLimit();
  const toolNames = request.tools.map(({ name }) => name);
  const switchesOff = sendsSwitch(live, lessons, options.thinking);
  const mayIgnoreSwitch = switchesOff && live.thinks === true && !live.obeysSwitch;
  const wasCrowded = live.slots.watchCrowding();
  const reader = readReply(
    { toolNames, holdForCloser: live.holdForCloser > 0 || mayIgnoreSwitch },
    options.onEvent,
  );
  const nativeCalls: WrittenCall[] = [];
  let output = "";
  let finish: (LanguageModelV3StreamPart & { type: "finish" }) | undefined;

  const readAnswer = async (): Promise<Answer> => {
    const stream = await live.provider({ ...shaped, maxOutputTokens, abortSignal: options.signal });
    let workMs = 0;
    for await (const part of stream as unknown as AsyncIterable<LanguageModelV3StreamPart>) {
      if (part.type === "error") throw part.error;
      if (part.type === "finish") finish = part;
      if (part.type === "tool-call") {
        output += part.toolName + part.input;
        nativeCalls.push(toWrittenCall(part, model.name));
      }
      const words = part.type === "text-delta" || part.type === "reasoning-delta" ? part.delta : "";
      output += words;
      if (output.length > maxOutputTokens * MAX_CHARACTERS_A_TOKEN) {
        throw faultError({ kind: "broken", text: "回答远远超出了长度上限" });
      }
      for (const piece of words.match(PIECE) ?? []) {
        const started = performance.now();
        reader.push(part.type === "text-delta" ? "text" : "thinking", piece);
        workMs += performance.now() - started;
        if (workMs > MAX_WORK_MS) workMs = await setImmediate(0);
      }
    }
    const cut = ranIntoLimit(finish?.finishReason.raw);
    const { text, thinking, calls, beganThinking } = reader.end(cut);
    live.thinks ||= thinking !== "";
    if (beganThinking) live.holdForCloser = HOLD_REPLIES;
    else if (!cut) live.holdForCloser = Math.max(0, live.holdForCloser - 1);
    // For a model that only thinks, the switch merely stops the server from setting the thinking apart.
    if (switchesOff && beganThinking) live.lessons.thinkingOff = {};
    else if (switchesOff && !cut) live.obeysSwitch = true;
    // It may be half an answer, or thinking that never reached its closer.
    if (cut && text) throw faultError({ kind: "long", text: "回答没写完就到了长度上限" });
    const written = nativeCalls.length > 0 ? nativeCalls : calls;
    // Words beside a forbidden call only announce it, so they are no answer.
    if (request.answerOnly && toolNames.length > 0 && written.length > 0) {
      throw faultError({ kind: "empty", text: "该回答时仍在调用工具" });
    }
    const toolCalls = toolNames.length > 0 ? settleCalls(written, request, cut) : [];
    if (!text && toolCalls.length === 0) {
      throw faultError({ kind: "empty", text: thinking ? "只有思考，没有回答" : "回答是空的" });
    }
    return { status: "answered", model: model.name, text, thinking, toolCalls };
  };

  const result = await readAnswer().catch((error) =>
    classifyFailure(faultOf(error), model.apiKey, options.now()),
  );
  if ("reason" in result) {
    const limit = size.inputLimit();
    Object.assign(live.lessons, result.lessons);
    const isExplained =
      size.inputLimit() < Math.min(limit, size.correct(plain)) || (result.sharedWindow && wasCrowded());
    if (result.reason === "overflow" && !isExplained) size.refused(plain);
  }
  if (!output && !finish) return { result };
  const reported = finish?.usage.inputTokens.total;
  if (reported) size.reported(plain, reported);
  const outputTokens = finish?.usage.outputTokens.total || size.correct(estimateTokens(output));
  return { result, usage: { inputTokens: reported || size.correct(plain), outputTokens } };
}

/** One request to one model, read to its end and repaired. Keeps what it teaches about the model. */
export async function attempt(
  live: LiveModel,
  request: ModelRequest,
  options: AttemptOptions,
): Promise<Attempt> {
  const { model, lessons } = live;
  const isSwitchUntried = sendsSwitch(live, lessons, options.thinking) && !live.obeysSwitch;
  const first = await send(live, lessons, request, options);
  if (!isSwitchUntried || !("reason" in first.result) || first.result.reason !== "bad_request" || first.usage)
    return first;
  // A refusal that names no cause may be of the switch. Only an answer without it proves that.
  const thinkingOff = model.preset.thinkingLeast ?? {};
  const second = await send(live, { ...lessons, thinkingOff }, request, options);
  if (!("reason" in second.result)) lessons.thinkingOff = thinkingOff;
  return second;
}
