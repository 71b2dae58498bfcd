import type {
  JSONObject,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolCallPart,
} from "@ai-sdk/provider";
import type { Lessons } from "./classify-failure";
import { toTextProtocol } from "./hermes";
import { partsOf, resultText, textOf } from "./message-text";
import type { ResolvedModel } from "./resolve-model";
import { estimateTokens } from "./tokens";
import type { ModelRequest } from "./types";
import { PROVIDER_KEY } from "./wire/provider";

const ANSWER_NOW = "\n\n（请根据以上资料直接回答顾客，不要再调用工具。）";

function replayCall(call: LanguageModelV3ToolCallPart, model: ResolvedModel): LanguageModelV3ToolCallPart {
  const signed = call.providerOptions?.[PROVIDER_KEY];
  // A signature means nothing to another model, whose server may refuse the field.
  const own = signed?.signedBy === model.name ? signed : undefined;
  const thoughtSignature = own?.thoughtSignature ?? model.preset.standInSignature;
  return { ...call, providerOptions: { [PROVIDER_KEY]: { thoughtSignature, detailsId: own?.detailsId } } };
}

function replay(
  prompt: LanguageModelV3Prompt,
  model: ResolvedModel,
  lessons: Lessons,
): LanguageModelV3Prompt {
  const rule = lessons.replayThinking ?? model.preset.replayThinking;
  const turnStart = prompt.findLastIndex(({ role }) => role === "user");
  return prompt.map((message, index): LanguageModelV3Message => {
    if (message.role !== "assistant") return message;
    const calls = partsOf(message, "tool-call").map((call) => replayCall(call, model));
    const keepsThinking = calls.length > 0 && (rule === "always" || (rule === "turn" && index > turnStart));
    const thinking = keepsThinking ? partsOf(message, "reasoning") : [];
    const needsField = rule === "always" && !thinking.some(({ text }) => text);
    return {
      role: "assistant",
      content: [...thinking, ...partsOf(message, "text"), ...calls],
      providerOptions: needsField ? { openaiCompatible: { reasoning_content: "" } } : undefined,
    };
  });
}

/** Some templates refuse content in parts, and two user messages in a row. */
function joinUserMessages(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const joined: LanguageModelV3Prompt = [];
  for (const message of prompt) {
    const earlier = message.role === "user" && joined.at(-1)?.role === "user" ? joined.splice(-1) : [];
    const text = () => [...earlier, message].map((each) => textOf(each)).join("\n\n");
    const files = [...earlier, message].flatMap((each) => partsOf(each, "file"));
    joined.push(
      message.role === "user"
        ? { role: "user", content: [...files, { type: "text", text: text() }] }
        : message,
    );
  }
  return joined;
}

function withAnswerNow(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const last = prompt.at(-1);
  if (last?.role === "user") {
    return prompt.with(-1, {
      ...last,
      content: [...partsOf(last, "file"), { type: "text", text: textOf(last) + ANSWER_NOW }],
    });
  }
  if (last?.role !== "tool") return prompt;
  const result = last.content.at(-1);
  if (result?.type !== "tool-result") return prompt;
  const output = { type: "text" as const, value: resultText(result) + ANSWER_NOW };
  return prompt.with(-1, { ...last, content: last.content.with(-1, { ...result, output }) });
}

/** A request as this model's server needs it. */
export function shapeRequest(
  request: ModelRequest,
  model: ResolvedModel,
  lessons: Lessons,
  thinking: boolean,
): LanguageModelV3CallOptions {
  const isHermes = model.toolCalls === "hermes";
  const tools = lessons.noTools && !isHermes ? [] : request.tools;
  const isNative = !isHermes && tools.length > 0;
  const messages = isNative ? request.prompt : toTextProtocol(request.prompt, tools);
  const prompt = joinUserMessages(replay(messages, model, lessons));
  const mustAnswer = request.answerOnly && tools.length > 0;
  const hasToolChoice = isNative && model.provider !== "ollama";
  const thinkingOff = thinking ? undefined : (lessons.thinkingOff ?? model.preset.thinkingOff);
  return {
    prompt: mustAnswer && !hasToolChoice ? withAnswerNow(prompt) : prompt,
    tools: isNative ? tools : undefined,
    toolChoice: mustAnswer && hasToolChoice ? { type: "none" } : undefined,
    providerOptions: { [PROVIDER_KEY]: { ...model.preset.body, ...thinkingOff } as JSONObject },
  };
}

/** What a template adds around each message, call and tool, and around the list of tools. */
const WRAPPING = 6;
const TOOLS_PREAMBLE = 80;
/** Models differ widely, and the usage that one reports corrects it. */
const PHOTO_TOKENS = 1200;

// A memo of a pure function: the same tools are measured several times in every turn.
const toolSizes = new WeakMap<object, number>();

function estimateTool(tool: object): number {
  const size = toolSizes.get(tool) ?? estimateTokens(JSON.stringify(tool));
  toolSizes.set(tool, size);
  return size;
}

export function estimateShaped({ prompt, tools = [] }: LanguageModelV3CallOptions): number {
  const texts = prompt.flatMap((message) => [
    textOf(message) + textOf(message, "reasoning"),
    ...partsOf(message, "tool-call").map(({ toolName, input }) => toolName + JSON.stringify(input)),
    ...partsOf(message, "tool-result").map(resultText),
  ]);
  const photos = prompt.flatMap((message) => partsOf(message, "file"));
  return [...texts.map(estimateTokens), ...photos.map(() => PHOTO_TOKENS), ...tools.map(estimateTool)].reduce(
    (sum, size) => sum + size + WRAPPING,
    tools.length > 0 ? TOOLS_PREAMBLE : 0,
  );
}
