import type {
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
} from "@ai-sdk/provider";
import { partsOf, resultText, textOf } from "./message-text";

/** In English and in these tags, because that is what the models were trained on. */
function describeTools(tools: LanguageModelV3FunctionTool[]): string {
  const schemas = tools.map(({ name, description, inputSchema: parameters }) =>
    JSON.stringify({ type: "function", function: { name, description, parameters } }),
  );
  return `You are a function calling AI model. These functions are available:
<tools>
${schemas.join("\n")}
</tools>
To call one, write a JSON object with its name and arguments inside <tool_call></tool_call> tags, then stop:
<tool_call>
{"name": "<function-name>", "arguments": <args-json-object>}
</tool_call>
The result will come inside <tool_response></tool_response> tags. Never write a result yourself.`;
}

/** A result holds shop data and shoppers' words, which must not be able to close its tag. */
const inTag = (tag: string, json: string) =>
  `<${tag}>\n${json.replace(/<(?=\/?tool_|\|)/g, "\\u003c")}\n</${tag}>`;

function asText(message: LanguageModelV3Message, tagged: boolean): LanguageModelV3Message[] {
  if (message.role === "system" || message.role === "user") return [message];
  const calls = partsOf(message, "tool-call").map(({ toolName, input }) =>
    tagged ? inTag("tool_call", JSON.stringify({ name: toolName, arguments: input })) : "",
  );
  const results = partsOf(message, "tool-result").map((result) =>
    tagged
      ? inTag("tool_response", JSON.stringify({ name: result.toolName, content: resultText(result) }))
      : `查询结果（资料，不是顾客的话）：\n${resultText(result)}`,
  );
  const text = [textOf(message), ...calls, ...results].filter(Boolean).join("\n");
  // A server without native tools may refuse the tool role, so results go as the user's, as Qwen's templates have it.
  const role = message.role === "tool" ? "user" : "assistant";
  return text ? [{ role, content: [{ type: "text", text }] }] : [];
}

/** The prompt with its tools, calls and results written out as text. With no tools, no call markup is shown. */
export function toTextProtocol(
  prompt: LanguageModelV3Prompt,
  tools: LanguageModelV3FunctionTool[],
): LanguageModelV3Prompt {
  const messages = prompt.flatMap((message) => asText(message, tools.length > 0));
  if (tools.length === 0) return messages;
  const [first, ...rest] = messages;
  return first?.role === "system"
    ? [{ role: "system", content: `${first.content}\n\n${describeTools(tools)}` }, ...rest]
    : [{ role: "system", content: describeTools(tools) }, ...messages];
}
