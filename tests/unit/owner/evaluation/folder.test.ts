import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { listPolicies } from "@/db/shop/knowledge";
import { listSynonyms } from "@/db/shop/synonyms";
import { selectCases } from "@/lib/owner/evaluation/load-cases";
import { loadFolder } from "@/lib/owner/evaluation/load-folder";
import { openShops } from "@/lib/owner/evaluation/open-shops";
import { type RunOptions, runEvaluation } from "@/lib/owner/evaluation/run-evaluation";
import { openTestRuntime } from "../../../support/runtime";

const subject = { system: "basic", model: null } as const;
const CUPS = "商品编码,商品名称,价格,库存,规格\nC1,陶瓷马克杯,39,5,白色\n";
const line = (more: object = {}, turn: object = {}) =>
  `${JSON.stringify({ ...more, turns: [{ say: "马克杯", ...turn }] })}\n`;

let owner: ReturnType<typeof openTestRuntime>;
beforeEach(() => {
  owner = openTestRuntime();
});
afterEach(() => owner.close());

function write(files: Record<string, string>): string {
  const folder = join(owner.home.path, "mine");
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) owner.home.write(`mine/${name}`, text);
  return folder;
}

const run = async (folder: string, options: Partial<RunOptions> = {}) =>
  runEvaluation(owner.runtime, { subject, ...loadFolder(folder), ...options });

test("a folder's cases run on its only shop, under its own topics", async () => {
  const outcome = await run(
    write({
      "cups.csv": CUPS,
      "~$cups.xlsx": "",
      "notes/readme.md": "",
      "asks.jsonl": `\uFEFF${line({ kind: "杯|壶" }, { all: "马克杯 白色", max: 39, page: { sku: "C1" } })}\r\n${line({}, { none: "杯" })}`,
      "more.yaml": "# 备注\n- turns:\n    - say: 马克杯\n      page: C1\n      avoids: 茶壶\n",
    }),
  );
  if (outcome.status !== "finished") throw new Error(outcome.status);
  expect(outcome.report.attempts).toMatchObject([
    {
      id: "asks-1",
      topic: "杯|壶",
      shop: "cups",
      passed: true,
      turns: [{ cardTitles: ["陶瓷马克杯 白色"] }],
    },
    { id: "asks-3", topic: "asks", passed: false },
    { id: "more-2", topic: "more", passed: true },
  ]);
  expect(readFileSync(outcome.files.markdown, "utf8")).toContain("| 杯\\|壶 | 100.0%");
});

test("shops take their own files, the shared policies and the real date; the demo keeps its date", async () => {
  const { cases, shops } = loadFolder(
    write({
      "tea.csv": CUPS,
      "policies.jsonl": '{"问题":"运费","答案":"包邮。"}\n{"问题":"退货","答案":"七天。"}',
      "b/products.json": '[{"商品编码":"K1","商品名称":"水壶","价格":59}]',
      "b/policies.md": "## 发票\n\n可以开。\n",
      "b/synonyms.tsv": "词\t含义\n烧水的\t水壶\n",
      "asks.jsonl":
        line({ shop: "tea" }, { page: "C1" }) + ["b", "demo", "own"].map((shop) => line({ shop })).join(""),
    }),
  );
  const open = await openShops(owner.runtime, cases, shops, subject);
  const [tea, b, demo, own] = [...open.values()].map((shop) => shop.forConversation());
  expect(await listPolicies(tea.db)).toHaveLength(2);
  expect(await listPolicies(b.db)).toMatchObject([{ question: "发票" }]);
  expect(await listSynonyms(b.db)).toEqual([{ word: "烧水的", meaning: "水壶" }]);
  expect(Math.abs(tea.now() - Date.now())).toBeLessThan(1000);
  expect(new Date(demo.now()).toISOString()).toContain("2026-06-15T02:00");
  expect(own).toBe(owner.runtime);
  for (const shop of open.values()) shop.close();
});

test("a folder's cases are chosen by topic, shop, id or split", () => {
  const { cases } = loadFolder(
    write({
      "cups.csv": CUPS,
      "a.jsonl": line({ kind: "送礼" }) + line({ id: "第二段", shop: "demo" }),
      "set-aside/a.jsonl": line({ kind: "送礼" }),
    }),
  );
  const ids = (selection) => selectCases(cases, selection).map(({ id }) => id);
  expect([ids({ only: ["送礼"] }), ids({ only: ["cups"] }), ids({ only: ["第二段"] })]).toEqual([
    ["a-1"],
    ["a-1"],
    ["第二段"],
  ]);
  expect(ids({ split: "set-aside" })).toEqual(["set-aside/a-1"]);
  expect(() => selectCases(cases.slice(0, 1), { split: "set-aside" })).toThrow("没有对话");
});

test.each([
  [{ "a.jsonl": "" }, /里没有对话/],
  [{ "a.jsonl": `${line()}{"turns":` }, /a\.jsonl 第 2 行：JSON 格式有误/],
  [{ "a.jsonl": line() + line({}, { top: "(杯" }) }, /a\.jsonl 第 2 行：第 1 轮的 top：.*正则表达式/],
  [{ "a.jsonl": line({}, { tops: "杯" }) }, /a\.jsonl 第 1 行：第 1 轮：没有 tops/],
  [{ "a.jsonl": line({}, { part: "order" }) }, /第 1 行：第 1 轮的 part：.*data-order/],
  [{ "b.yaml": "- turns:\n    - say: 杯\n      says: 39\n" }, /b\.yaml 第 3 行：.*加上引号/],
  [{ "b.yaml": "- turns:\n\t- say: 杯\n" }, /b\.yaml 第 2 行：YAML 格式有误/],
  [{ "b.yaml": "turns: []" }, /b\.yaml 第 1 行：文件应是对话的列表/],
  [{ "a.jsonl": line({ id: "x" }) + line({ id: "x" }) }, /第 2 行：id x 已经用在.*第 1 行/],
  [{ "a.jsonl": line({ shop: "pots" }) }, /a\.jsonl 第 1 行：没有名为 pots 的店铺.*cups、demo/],
  [{ "pots.csv": CUPS }, /a\.jsonl 第 1 行：请用 shop 写明/],
  [{ "a.jsonl": line() + line({}, { page: "C9" }) }, /a\.jsonl 第 2 行：.*C9 不在店铺 cups/],
  [{ "cups.csv": `${CUPS}C2,玻璃杯,很贵,1,\n` }, /cups\.csv 第 3 行：「价格」/],
  [{ "cups.csv": "商品编码,商品名称,价格,库存\n" }, /cups\.csv：文件里没有商品/],
  [{ "pots/policies.md": "" }, /pots：.*缺少商品文件/],
  [{ "cups/products.csv": CUPS }, /已经有一家叫 cups/],
  [{ "pots/products.csv": CUPS, "pots/products.json": "" }, /只留一个文件/],
  [{ "own.csv": CUPS }, /own\.csv：own 专指/],
  [{ "orders.csv": "" }, /orders\.csv：.*子文件夹/],
  [
    {
      "a.jsonl": line({ shop: "cups" }) + line({ shop: "b" }),
      "b/products.csv": CUPS,
      "b/synonyms.csv": "词,含义\n杯子,\n",
    },
    /synonyms\.csv 第 2 行/,
  ],
])("%j is refused before anything runs", async (files, message) => {
  const onProgress = () => expect.unreachable();
  await expect(run(write({ "cups.csv": CUPS, "a.jsonl": line(), ...files }), { onProgress })).rejects.toThrow(
    message,
  );
});

test("a path that is no folder is refused", () => {
  const folder = write({ "a.jsonl": line() });
  expect(() => loadFolder(join(folder, "none"))).toThrow("没有找到文件夹");
  expect(() => loadFolder(join(folder, "a.jsonl"))).toThrow("是一个文件");
});

test.each([
  [{}, 1],
  [{ "cups.csv": CUPS.replace("39", "49") }, 0],
  [{ "policies.csv": "问题,答案\n运费,包邮。\n" }, 0],
  [{ "a.jsonl": line({}, { max: 10 }) + line() }, 0],
])("after a break and the change %j, %i conversations are kept", async (change, kept) => {
  const stop = new AbortController();
  const folder = write({ "cups.csv": CUPS, "a.jsonl": line() + line() });
  await run(folder, { signal: stop.signal, onProgress: (done) => done === 1 && stop.abort() });
  const progress = [];
  await run(write(change), { onProgress: (done) => progress.push(done) });
  expect(progress[0]).toBe(kept);
});
