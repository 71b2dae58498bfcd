import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
} from "@ai-sdk/provider";
import type { PastMessage } from "@/db/chat/history";
import type { ToolStep } from "@/db/schema/chat/records";
import type { ModelRequest } from "@/lib/models/types";
import { cutText } from "@/lib/protocol/text";

/** Everything that a request is written from. */
export interface Material extends Omit<ModelRequest, "prompt"> {
  systemPrompt: string;
  summary: string | null;
  history: PastMessage[];
  question: string;
  /** The shopper's photos as base64 JPEG, for a model that may see them. */
  photos?: string[];
  /** The date, the device and other structured state, which shortening never drops. */
  known: string;
  memory: string;
  /** What code looked up for this question. */
  lookups: string[];
  /** This turn's rounds so far. */
  steps: ToolStep[];
  /** An answer that the check withheld, and the words in it that failed. */
  retry?: { said: string; failed: string[] };
}

const RETRY_CHARS = 300;

/** No text from a shopper or a catalogue can open or close a tag, ours or the chat template's. */
const defuse = (text: string): string => text.replace(/<(?=[^\s\d])/g, "＜");

export const writeFacts = (facts: unknown): string => defuse(JSON.stringify(facts));

export const photoParts = ({ photos = [] }: Material): LanguageModelV3FilePart[] =>
  photos.map((data) => ({ type: "file", mediaType: "image/jpeg", data }));

export function stepMessages({ thinking, calls }: ToolStep): LanguageModelV3Message[] {
  return [
    {
      role: "assistant",
      content: [
        ...(thinking ? [{ type: "reasoning" as const, text: thinking }] : []),
        ...calls.map(({ id, name, input, providerMetadata }) => ({
          type: "tool-call" as const,
          toolCallId: id,
          toolName: name,
          input,
          providerOptions: providerMetadata,
        })),
      ],
    },
    {
      role: "tool",
      content: calls.map(({ id, name, output }) => ({
        type: "tool-result",
        toolCallId: id,
        toolName: name,
        output: { type: "text", value: output },
      })),
    },
  ];
}

/** Some chat templates refuse two messages in a row from one side, or a first message from the assistant. */
function say(prompt: LanguageModelV3Prompt, role: "user" | "assistant", text: string): void {
  const last = prompt.at(-1);
  if (!text || (role === "assistant" && last?.role === "system")) return;
  const tail = last?.role === role ? last.content.at(-1) : undefined;
  if (tail?.type === "text") tail.text += `\n\n${text}`;
  else prompt.push({ role, content: [{ type: "text", text }] });
}

/** What is the same for everyone comes first, then what only grows, and this turn's look-ups last. */
export function writeRequest(material: Material): ModelRequest {
  const { systemPrompt, summary, history, question, known, memory, lookups, steps, tools, answerOnly } =
    material;
  const prompt: LanguageModelV3Prompt = [{ role: "system", content: systemPrompt }];
  if (summary) say(prompt, "user", `<此前对话摘要>${defuse(summary)}</此前对话摘要>`);
  for (const { author, text, steps: pastSteps } of history) {
    if (author === "shopper") say(prompt, "user", defuse(text));
    else if (text) {
      if (prompt.at(-1)?.role === "user") prompt.push(...(pastSteps ?? []).flatMap(stepMessages));
      say(prompt, "assistant", author === "staff" ? `（人工客服）${text}` : text);
    }
  }
  const data = [known, memory, ...lookups].filter(Boolean).join("\n");
  say(prompt, "user", defuse(question) + (data && `\n\n<资料>\n${data}\n</资料>`));
  const asking = prompt.at(-1);
  if (asking?.role === "user") asking.content.unshift(...photoParts(material));
  prompt.push(...steps.flatMap(stepMessages));
  if (material.retry) {
    const { said, failed } = material.retry;
    say(prompt, "assistant", cutText(said, RETRY_CHARS));
    const words = defuse(
      failed
        .slice(0, 5)
        .map((each) => `「${cutText(each, 40)}」`)
        .join(""),
    );
    say(
      prompt,
      "user",
      `（系统：上面的回答没有发给顾客，因为${words}在资料里找不到依据。请只照资料重新回答，不要提到这条提示。）`,
    );
  }
  return { prompt, tools, answerOnly };
}
