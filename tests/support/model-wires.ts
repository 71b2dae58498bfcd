// How the scripted model server words each event, on Ollama's wire and on OpenAI's.

export interface ScriptedCall {
  name: string;
  /** A string is sent as it is, so that it can be malformed. */
  input: unknown;
  id?: string;
  /** Gemini's thought signature. */
  signature?: string;
}

const line = (value) => `${JSON.stringify(value)}\n`;
const said = (message) => line({ message: { role: "assistant", content: "", ...message }, done: false });

export const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
export const choice = (delta, finish_reason: string | null = null) =>
  event({ id: "chatcmpl-1", object: "chat.completion.chunk", choices: [{ index: 0, delta, finish_reason }] });

export const wires = {
  ollama: {
    contentType: "application/x-ndjson",
    keepAlive: "\n",
    thinking: (thinking) => said({ thinking }),
    text: (content) => said({ content }),
    call: ({ name, input, id }: ScriptedCall) => [
      said({ tool_calls: [{ id, function: { name, arguments: input } }] }),
    ],
    error: line,
    finish: (reason, usage) =>
      line({
        message: { role: "assistant", content: "" },
        done: true,
        done_reason: reason === "tool_calls" ? "stop" : reason,
        prompt_eval_count: usage?.input,
        eval_count: usage?.output,
      }),
  },
  openai: {
    contentType: "text/event-stream",
    keepAlive: ": keep-alive\n\n",
    thinking: (reasoning_content) => choice({ reasoning_content }),
    text: (content) => choice({ content }),
    call({ name, input, id, signature }: ScriptedCall, index) {
      const characters = [...(typeof input === "string" ? input : JSON.stringify(input))];
      const extra_content = signature && { google: { thought_signature: signature } };
      return [
        { id, type: "function", function: { name, arguments: "" }, extra_content },
        { function: { arguments: characters.slice(0, 5).join("") } },
        { function: { arguments: characters.slice(5).join("") } },
      ].map((part) => choice({ tool_calls: [{ index, ...part }] }));
    },
    error: event,
    finish: (reason, usage) =>
      choice({}, reason) +
      (usage
        ? event({ choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } })
        : "") +
      "data: [DONE]\n\n",
  },
};
