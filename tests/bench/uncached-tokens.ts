// npm run bench:tokens -- [--tokenizer FOLDER] [--show]
// The tokens of each turn that no prefix cache can hold, over the evaluation's cases, with a scripted model.
// FOLDER holds a model's tokenizer.json and tokenizer_config.json. Without it, Daogou's own estimate counts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Tokenizer } from "@huggingface/tokenizers";
import { startTrial } from "@/lib/chat/trial";
import { estimateTokens } from "@/lib/models/tokens";
import { loadCases } from "@/lib/owner/evaluation/load-cases";
import { openSampleShop, SAMPLE_SHOPS } from "@/lib/owner/evaluation/open-shops";
import { packageRoot } from "../support/home";
import { startModelServer } from "../support/model-server";
import { openTestRuntime } from "../support/runtime";
import { percentile, printTarget } from "./load/figures";

const REPLY =
  "我按您说的情况查过了，可以先看看上面的卡片，里面有图片和详细的介绍。您也可以再说说平时怎么用，我再帮您缩小范围。";

const { values: options } = parseArgs({
  options: { tokenizer: { type: "string" }, show: { type: "boolean" } },
});
const read = (file) => JSON.parse(readFileSync(join(options.tokenizer, file), "utf8"));
const tokenizer = options.tokenizer && new Tokenizer(read("tokenizer.json"), read("tokenizer_config.json"));
const count = (text) => (tokenizer ? tokenizer.encode(text).ids.length : estimateTokens(text));

/** In ChatML, as Qwen's template writes it. */
const written = ({ body, messages }) =>
  `${JSON.stringify(body.tools)}${messages.map(({ role, content }) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join("")}<|im_start|>assistant\n`;

function sharedLength(one: string, other: string) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

const model = await startModelServer(() => ({ text: REPLY }));
const owner = openTestRuntime();
const cases = loadCases(packageRoot).filter(({ twin }) => twin !== "en");
const turns: number[] = [];
for (const name of Object.keys(SAMPLE_SHOPS)) {
  const shop = await openSampleShop(owner.runtime, name, { scripted: model.config });
  const fixedParts = new Set<string>();
  for (const { turns: script, customer } of cases.filter((each) => each.shop === name)) {
    const trial = await startTrial(shop.forConversation(), { customerId: customer, environment: "widget" });
    // Other shoppers leave only the tools and the system prompt in the cache.
    let cached: string | undefined;
    for (const { say, page } of script) {
      model.requests.length = 0;
      await trial.ask(say, page ? { sku: page } : undefined);
      let tokens = 0;
      for (const request of model.requests) {
        const prompt = written(request);
        const fixed = prompt.slice(0, prompt.indexOf("<|im_start|>user"));
        fixedParts.add(fixed);
        const fresh = prompt.slice(sharedLength(prompt, cached ?? fixed));
        tokens += count(fresh);
        cached = prompt;
        if (options.show) console.log(`--- ${count(fresh)} tokens\n${fresh}`);
      }
      if (tokens > 0) turns.push(tokens);
    }
    trial.close();
  }
  console.log(`${name}: ${fixedParts.size} fixed part, of ${[...fixedParts].map(count)} tokens`);
  shop.close();
}
owner.close();
await model.close();
const median = percentile(turns, 0.5);
printTarget(
  "a median under 600 uncached tokens a turn",
  `${median} (p90 ${percentile(turns, 0.9)}, most ${Math.max(...turns)}; ${turns.length} turns that asked the model)`,
  median < 600,
);
