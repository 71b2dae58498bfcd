import { expect, onTestFinished, test } from "vitest";
import { createOpenAiProvider } from "@/lib/models/wire/openai-provider";
import { startModelServer } from "../../support/model-server";

const piece = (index, id, name, text) => ({ index, id, function: { name, arguments: text } });
const ONE = [["a", "find", '{"q":1}']];
const TWO = [...ONE, ["b", "find", '{"q":2}']];

test.each([
  [
    "the name comes after the id",
    [piece(0, "a", undefined, '{"q"'), piece(0, undefined, "find", ":1}")],
    ONE,
  ],
  ["the name comes with every piece", [piece(0, "a", "find", ""), piece(0, "a", "find", '{"q":1}')], ONE],
  [
    "only the first piece has an index",
    [piece(0, "a", "find", '{"q"'), piece(undefined, "", "", ":1}")],
    ONE,
  ],
  ["the arguments are an object", [piece(0, "a", "find", { q: 1 })], ONE],
  ["two calls share an index", [piece(0, "a", "find", '{"q":1}'), piece(0, "b", "find", '{"q":2}')], TWO],
  [
    "two calls take turns",
    [
      piece(0, "a", "find", '{"q"'),
      piece(1, "b", "find", '{"q"'),
      piece(0, null, null, ":1}"),
      piece(1, null, null, ":2}"),
    ],
    TWO,
  ],
])("streamed calls are put together when %s", async (_, pieces, expected) => {
  const raw = pieces
    .map((one) => `data: ${JSON.stringify({ choices: [{ delta: { tool_calls: [one] } }] })}\n\n`)
    .join("");
  const server = await startModelServer(() => ({ raw }));
  onTestFinished(server.close);
  const provider = createOpenAiProvider({
    ...server.config,
    timeouts: { firstTokenMs: 9000, stallMs: 9000 },
  });
  const calls = [];
  for await (const part of await provider({
    prompt: [{ role: "user", content: [{ type: "text", text: "找" }] }],
  }))
    if (part.type === "tool-call") calls.push([part.toolCallId, part.toolName, part.input]);
  expect(calls).toEqual(expected);
});
