// The longest that one message, or one reply of a model, holds the process. Each is a short piece repeated to the limit.
import { setTimeout as sleep } from "node:timers/promises";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { converse } from "../support/conversation";
import { startModelServer } from "../support/model-server";
import { openTestRuntime } from "../support/runtime";

const LONGEST = { message: 2000, reply: 8000 };
const PIECES = [
  ...[
    "1",
    "一",
    "a",
    "a1-",
    "兔笼",
    "a7m4",
    "a7m4兔笼和",
    "三百以内,",
    "不要铝合金",
    " ",
    "已通过",
    "送一",
    "我已为您把",
    "[",
    "(",
    "*",
  ],
  ...[
    "329元，",
    "共658元",
    "两件加3件差12元，",
    "¥1.5+",
    "每0.5米30元",
    "全包兔笼[YL-CG101-BK]329元、",
    "还有库存。",
    "能装A7M4，",
  ],
  ...["http://a.b/", "860241730015 ", "2026-01-02", "保修2年吗？", "| 1 | 2 |\n", "- 半包兔笼：99元\n"],
];

const model = await startModelServer(() => ({ text: "好的。" }));
const [basic, modelled] = [
  openTestRuntime({ models: {} }),
  openTestRuntime({ models: { main: model.config } }),
];
for (const { runtime } of [basic, modelled]) {
  await loadDemoIfNew(runtime);
  for (const text of ["a7m4的兔笼", "运费谁出", "拍视频手抖"]) await converse(runtime).ask(text);
}

/** A busy machine lengthens the first. The second also counts V8's compiling and collecting on other threads. */
const CLOCKS = {
  "by the clock": () => performance.now(),
  "in processor time": () => Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1000,
};

async function stallOf(work: () => Promise<unknown>, now: () => number): Promise<number> {
  let [last, longest] = [now(), 0];
  const timer = setInterval(() => {
    [last, longest] = [now(), Math.max(longest, now() - last)];
  }, 1);
  await work();
  await sleep(5);
  clearInterval(timer);
  return Math.round(longest);
}

const filled = (piece: string, length: number) => `好${piece.repeat(length)}`.slice(0, length);
const CASES = {
  message: (piece) => converse(basic.runtime).ask(filled(piece, LONGEST.message)),
  reply(piece) {
    model.script = () => ({ text: [filled(piece, LONGEST.reply)] });
    return converse(modelled.runtime).ask("a7m4的兔笼");
  },
};
for (const [name, run] of Object.entries(CASES)) {
  // The first round compiles the code.
  for (const piece of PIECES) await run(piece);
  for (const [how, now] of Object.entries(CLOCKS)) {
    const stalls = [];
    for (const piece of PIECES) stalls.push([await stallOf(() => run(piece), now), piece]);
    const worst = stalls.sort(([a], [b]) => b - a).slice(0, 6);
    console.log(
      `${name}, ${how}: ${worst.map(([ms, piece]) => `${ms} ms ${JSON.stringify(piece)}`).join(", ")}`,
    );
  }
}
await model.close();
for (const rig of [basic, modelled]) rig.close();
