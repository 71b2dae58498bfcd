import fc from "fast-check";
import { expect, test } from "vitest";
import { readReply } from "@/lib/models/repair/read-reply";
import { repairArguments } from "@/lib/models/repair/repair-arguments";
import { settleCalls } from "@/lib/models/repair/settle-calls";
import { mergeDeltas } from "@/lib/models/wire/write-deltas";
import { openModels, question, searchTool, serveModel, shownText } from "../../support/models";

const seed = 20260301;
const json = '{"name": "search_products", "arguments": {"query": "绿茶"}}';
const call = [{ name: "search_products", input: { query: "绿茶" } }];
const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 12 });

function cut(text: string, lengths: number[]): string[] {
  const rest = [...text];
  const deltas = [];
  while (rest.length > 0) deltas.push(rest.splice(0, lengths[deltas.length % lengths.length]).join(""));
  return deltas;
}

function read({ text = "", thinking = "", holdForCloser = false }, lengths = [Infinity]) {
  const events = [];
  const reader = readReply({ toolNames: [searchTool.name], holdForCloser }, (event) => events.push(event));
  for (const delta of cut(thinking, lengths)) reader.push("thinking", delta);
  for (const delta of cut(text, lengths)) reader.push("text", delta);
  const reply = reader.end(false);
  expect(shownText(events).trim()).toBe(reply.text);
  const calls = settleCalls(reply.calls, question, false).map(({ id: _id, ...rest }) => rest);
  return { text: reply.text, thinking: reply.thinking, calls };
}

const plain = 'a<b，3 < 5，[AB-12]、{尺寸}、`码`、{"name": "龙井", "price": 99} 和 ```js\n1\n``` <';

test.each([
  [
    "a tagged call",
    { text: `我查一下。<tool_call>\n${json}\n</tool_call>` },
    { text: "我查一下。", calls: call },
  ],
  ["a call with no closer", { text: `<tool_call>${json}` }, { calls: call }],
  ["a call with no opener", { text: `${json}</tool_call>` }, { calls: call }],
  ["the same call twice", { text: `<tool_call>${json}<tool_call>${json}</tool_call>` }, { calls: call }],
  ["bare JSON", { text: `好的 ${json}` }, { text: "好的", calls: call }],
  ["JSON in a fence", { text: `\`\`\`json\n[${json}]\n\`\`\`` }, { calls: call }],
  [
    "arguments before the name",
    { text: "{'parameters': {'query': '绿茶',}, 'name': 'Search-Products'}" },
    { calls: call },
  ],
  ["OpenAI's shape", { text: `{"type": "function", "function": ${json}}` }, { calls: call }],
  ["a missing brace", { text: json.slice(0, -1) }, { calls: call }],
  [
    "XML",
    {
      text: "<tool_call><function=search_products><parameter=query>\n绿茶\n</parameter></function></tool_call>",
    },
    { calls: call },
  ],
  [
    "DeepSeek's tokens",
    {
      text: '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>search_products<｜tool▁sep｜>{"query":"绿茶"}<｜tool▁call▁end｜><｜tool▁calls▁end｜>',
    },
    { calls: call },
  ],
  [
    "DeepSeek's markup",
    {
      text: '<｜DSML｜function_calls><｜DSML｜invoke name="search_products"><｜DSML｜parameter name="query" string="true">绿茶</｜DSML｜parameter></｜DSML｜invoke>',
    },
    { calls: call },
  ],
  ...["｜｜", "|", "‖"].map((bars) => [
    `DeepSeek's markup within ${bars}`,
    {
      text: '好<~DSML~tool_calls>\n<~DSML~invoke name="search_products"><~DSML~parameter name="query" string="true">绿茶</~DSML~parameter></~DSML~invoke></~DSML~tool_calls>'.replaceAll(
        "~",
        bars,
      ),
    },
    { text: "好", calls: call },
  ]),
  [
    "GLM's call",
    {
      text: "<tool_call>search_products\n<arg_key>query</arg_key>\n<arg_value>绿茶</arg_value>\n<arg_key>maxPrice</arg_key><arg_value>300</arg_value></tool_call>",
    },
    { calls: [{ name: "search_products", input: { query: "绿茶", maxPrice: 300 } }] },
  ],
  [
    "GLM's call with no arguments",
    { text: "<tool_call>request_handoff</tool_call>" },
    { calls: [{ name: "request_handoff", input: {} }] },
  ],
  ["GLM's box", { text: "推荐<|begin_of_box|>龙井<|end_of_box|>。" }, { text: "推荐龙井。" }],
  [
    "a call too long to be sound",
    { text: `<tool_call>${json.replace("绿茶", "茶".repeat(5000))}</tool_call>稍等` },
    { text: "稍等", calls: [{ name: "search_products", input: {}, unreadable: expect.any(String) }] },
  ],
  [
    "a call in the reasoning",
    { thinking: `要查<tool_call>${json}</tool_call>` },
    { thinking: "要查", calls: call },
  ],
  ["a call in inline thinking", { text: `<think>要查${json}</think>` }, { thinking: "要查", calls: call }],
  [
    "a draft call before an answer",
    { thinking: `不必${json}`, text: "您好" },
    { thinking: "不必", text: "您好" },
  ],
  ["think tags", { text: "<think>\n想\n</think>\n\n答<|im_end|>" }, { thinking: "想", text: "答" }],
  ["Gemini's tags", { text: "<thought>想</thought>答" }, { thinking: "想", text: "答" }],
  ["a closer with no opener", { text: "想</think>答" }, { thinking: "想", text: "答" }],
  ["a second closer", { text: "<think>想</think>答</think>" }, { thinking: "想", text: "答" }],
  ["a reply cut off in a tag", { text: "答<tool_c" }, { text: "答" }],
  ["text that only looks like markup", { text: plain }, { text: plain }],
])("%s reads the same however it is cut", (_name, written, expected) => {
  const property = fc.property(sizes, (lengths) => {
    expect(read(written, lengths)).toEqual({ text: "", thinking: "", calls: [], ...expected });
  });
  fc.assert(property, { seed, numRuns: 30, examples: [[[1]], [[Infinity]]] });
});

const fragments = fc.constantFrom(
  ...[
    "<think>",
    "</think>",
    "<tool_call>",
    "</tool_call>",
    "<tool_response>",
    "</tool_response>",
    "<|im_start|>",
  ],
  ...["<function=", "</function>", "assistant", "<th", json, '{"name":', '"x"', "```", "json"],
  ...'<>{}[]`"\\\n 好，。😀',
);
const soup = fc.array(fragments, { maxLength: 14 }).map((parts) => parts.join(""));

test("any stream gives the same output under any chunking", () => {
  const written = fc.record({ text: soup, thinking: soup, holdForCloser: fc.boolean() });
  const property = fc.property(written, sizes, (reply, lengths) => {
    expect(read(reply, lengths)).toEqual(read(reply));
  });
  fc.assert(property, { seed, numRuns: 3000 });
});

test("no stream shows a think or call tag", () => {
  const property = fc.property(soup, (text) => {
    const reply = read({ text });
    expect(`${reply.text} ${reply.thinking}`).not.toMatch(/<\/?(think|tool_call|tool_response)>/);
  });
  fc.assert(property, { seed, numRuns: 3000 });
});

test("merging loses nothing and never holds a finished sentence, nor what shows that it is finished", () => {
  const text = fc.string({ unit: fc.constantFrom(..."好的1，。.\n ") });
  const property = fc.property(text, sizes, (whole, lengths) => {
    let [pushed, sent] = ["", ""];
    const merger = mergeDeltas((_track, merged) => {
      sent += merged;
    });
    for (const delta of cut(whole, lengths)) {
      merger.push("text", delta);
      pushed += delta;
      expect(pushed.slice(sent.length)).not.toMatch(/[。.\n]/);
      if (/[。.\n]$/.test(sent)) expect(sent).toBe(pushed);
    }
    merger.flush();
    expect(sent).toBe(whole);
  });
  fc.assert(property, { seed });
});

test.each(["config", "ollamaConfig"])(
  "over HTTP (%s), deltas and bytes may be cut anywhere",
  async (wire) => {
    const server = await serveModel();
    const { ask } = openModels({ models: { a: server[wire] } });
    const text = `<think>想😀</think>稍等，<tool_call>${json}</tool_call>`;
    const property = fc.asyncProperty(sizes, sizes, async (lengths, cutBytes) => {
      server.script = () => ({ text: cut(text, lengths), cutBytes: cutBytes.map((size) => size * size) });
      expect(await ask()).toMatchObject({ thinking: "想😀", shown: "稍等，", toolCalls: call, failures: [] });
    });
    await fc.assert(property, { seed, numRuns: 20 });
  },
);

test.each([
  ['{"query": "茶", "maxPrice": "300"}', { query: "茶", maxPrice: 300 }],
  [
    { query: 2024, max_price: "￥1,299元", inStock: "True" },
    { query: "2024", maxPrice: 1299, inStock: true },
  ],
  [JSON.stringify('{"query": "茶"}'), { query: "茶" }],
  [[{ query: "茶" }], { query: "茶" }],
  [["茶"], { query: "茶" }],
  ["茶", { query: "茶" }],
  [{ arguments: '{"query": "茶"}' }, { query: "茶" }],
  [{ query: { type: "string", value: "茶" } }, { query: "茶" }],
  [{ query: ["茶"], maxPrice: null, sort: "", inStock: "null" }, { query: "茶" }],
  [
    { sort: "PRICE_ASC", skus: "A-1，B-2" },
    { sort: "price_asc", skus: ["A-1", "B-2"] },
  ],
  [{ skus: '["A-1", 2]' }, { skus: ["A-1", "2"] }],
  ["", {}],
  ['{"query": "茶}"}{"query":"茶}"}', { query: "茶}" }],
  ['{}{"query": "茶"}', { query: "茶" }],
  ["{}{}", {}],
  [{ query: "<|begin_of_box|>茶<|end_of_box|>" }, { query: "茶" }],
  // The meaning is not plain, so these are left for the tool to refuse.
  [
    { query: { a: "茶", b: "壶" }, maxPrice: "300-500" },
    { query: { a: "茶", b: "壶" }, maxPrice: "300-500" },
  ],
])("arguments %j become %j", (written, input) => {
  expect(repairArguments(written, searchTool.inputSchema)).toEqual({ input });
});

test("arguments are always an object, and the model is told when they could not be read", () => {
  const unreadable = { input: {}, unreadable: expect.stringContaining("重新调用") };
  expect(repairArguments([{ query: "茶" }, { query: "壶" }], searchTool.inputSchema)).toEqual(unreadable);
  expect(repairArguments('{"query": "茶"}{"query": "壶"}', searchTool.inputSchema)).toEqual(unreadable);
  expect(settleCalls([{ name: searchTool.name, input: '{"maxPrice": 30' }], question, true)).toMatchObject([
    unreadable,
  ]);
  const property = fc.property(fc.oneof(fc.jsonValue(), fc.json(), soup), (written) => {
    const { input } = repairArguments(written, searchTool.inputSchema);
    expect(Object.getPrototypeOf(input)).toBe(Object.prototype);
  });
  fc.assert(property, { seed, numRuns: 1000 });
});
