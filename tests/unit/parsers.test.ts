// Each parser gives a result or its own kind of refusal, whatever it is fed. A hang meets the test's time limit.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { parseSkill } from "@/lib/agent/skills/parse-skill";
import { parseConfig } from "@/lib/config/parse-config";
import { zoneClock } from "@/lib/config/time-zone";
import { importFile } from "@/lib/importing/import-file";
import { InputProblem } from "@/lib/importing/problems";
import { NATIVE_COLUMNS } from "@/lib/importing/records/native-columns";
import { KINDS } from "@/lib/importing/types";
import { readReply } from "@/lib/models/repair/read-reply";
import { readBudget } from "@/lib/shop/language/amounts";
import { parseNumber } from "@/lib/shop/language/numerals";
import { readOrderMention } from "@/lib/shop/orders/read-mention";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { badText, damaged, FULL_SIZE, NUMERALS, SHOP_TALK, sized, soupOf } from "../support/bad-input";
import { converse } from "../support/conversation";
import { openDemoRuntime } from "../support/demo";
import { packageRoot } from "../support/home";
import { check, loadScenes } from "./agent/check/scenes";

/** The longest that a shopper may send, and about the longest that a model may write. */
const [MESSAGE, REPLY] = [2000, sized(4000, 20_000)];

const demo = await openDemoRuntime();
afterAll(demo.close);
const read = (file: string) => readFileSync(join(packageRoot, file), "utf8");

/** At full size, also reports the input that cost the most. */
async function holdsFor<T>(input: fc.Arbitrary<T>, runs: number, assertion: (value: T) => unknown) {
  let dearest = { ms: 0, value: "" };
  const property = fc.asyncProperty(input, async (value) => {
    const before = process.cpuUsage();
    await assertion(value);
    const ms = process.cpuUsage(before).user / 1000;
    if (ms > dearest.ms) dearest = { ms, value: JSON.stringify(value).slice(0, 100) };
  });
  await fc.assert(property, { seed: 8, numRuns: sized(runs, runs * 10) });
  if (FULL_SIZE) console.log(`dearest input: ${dearest.ms.toFixed(0)} ms of CPU for ${dearest.value}`);
}

const YAML = [
  ..."- |>!&*?\n",
  ": ",
  "&a ",
  "*a",
  "<<",
  "!!binary ",
  "!!set ",
  "---\n",
  ".inf",
  "\n  ",
  "shop",
];

test("config.yaml is read, or its problems are named", () => {
  const file = `${read("db/demo/config.yaml").replace(/^#.*\n|# /gm, "")}
models: { a: { provider: ollama, model: m, baseUrl: "http://127.0.0.1:1" } }
roles: { default: a }
limits: { requestsPerMinute: 5 }`;
  return holdsFor(fc.oneof(badText(YAML, REPLY), damaged(file, soupOf(YAML, 3))), 100, (text) => {
    const parsed = parseConfig(text);
    expect("config" in parsed ? parsed.config.shop.name : parsed.problems[0].message).toBeTypeOf("string");
  });
});

test("a skill is read, or its problem is named", () =>
  holdsFor(damaged(read("skills/choosing/SKILL.md").slice(0, 200), badText(YAML, REPLY)), 200, (text) => {
    const skill = parseSkill({ source: "home", file: "skills/a/SKILL.md", text });
    expect("problem" in skill ? skill.problem : skill.name).toBeTruthy();
  }));

test("a numeral is a number and a budget is whole cents, or they are nothing", () =>
  holdsFor(
    badText([...NUMERALS, ..."预算 以内 以上 左右 到 多 不超过".split(" ")], MESSAGE),
    1000,
    (text) => {
      const { minPriceCents = 0, maxPriceCents = 0 } = readBudget(text) ?? {};
      expect(parseNumber(text) ?? 0).toBeGreaterThanOrEqual(0);
      expect([minPriceCents, maxPriceCents].every(Number.isSafeInteger)).toBe(true);
    },
  ));

test("an order mention has four digits or none, and masking leaves no phone number", () =>
  holdsFor(fc.tuple(badText(SHOP_TALK, MESSAGE), fc.boolean()), 1000, ([text, expecting]) => {
    expect(readOrderMention(text, { expecting }).phoneLast4 ?? "0000").toMatch(/^\d{4}$/);
    expect(maskPersonalNumbers(`${text}，电话13812345678`)).not.toContain("13812345678");
  }));

test("any three messages in a row are understood and answered", () =>
  holdsFor(fc.array(badText(SHOP_TALK, MESSAGE), { minLength: 3, maxLength: 3 }), 60, async (texts) => {
    const { ask } = converse(demo.runtime);
    for (const text of texts) expect((await ask(text.toWellFormed())).flags).not.toContain("error");
  }));

// A pattern that backtracks shows only when the word that opens it is followed by a long run of one filler.
test("no word followed by a long run of spaces, commas or digits hangs the understanding", async () => {
  const fillers = [" ", ...(FULL_SIZE ? [",", "1", "1 ", "-", "a", "一"] : [])];
  for (const text of SHOP_TALK.flatMap((word) =>
    fillers.map((filler) => `${word.padEnd(MESSAGE - 1, filler)}兔`),
  )) {
    expect((await converse(demo.runtime).ask(text)).flags).not.toContain("error");
  }
});

test("think tags and Hermes calls never reach the answer, however long they run", () => {
  const markup = ["<think>", "</think>", "<tool_call>", "</tool_call>", "<function=", "<parameter=", "```"];
  const words = [...markup, '{"name":', '"get_product"', ',"arguments":', '{"a":', "[", "{", "好"];
  return holdsFor(badText(words, REPLY), 100, (text) => {
    const reader = readReply({ toolNames: ["get_product"], holdForCloser: false }, () => {});
    for (const delta of text.match(/.{1,20}/gs) ?? []) reader.push("text", delta);
    expect(reader.end(false).text).not.toMatch(/<\/?(think|tool_call)>/);
  });
});

test("the clause gate takes any text, and still stops a false price after it", async () => {
  const { cages } = await loadScenes();
  const words = [...SHOP_TALK, ..."** | 售价 适配 天内 月 日 已为您 发货 CG-101 1. 合计".split(" ")];
  await holdsFor(badText(words, REPLY), 40, (text) => {
    const shown = check(cages, `${text}\n\n这款售价¥7654元。`.match(/.{1,20}/gs)).text;
    expect(shown).not.toContain("7654");
  });
});

const CELL = [...NUMERALS, ..."2026 - / : T Z +08:00 年 月 日 <p> <a &#x 是 已发货 http:// E+ |".split(" ")];

test("a cell gives a value that can be written back, or a problem for the owner", () => {
  const clock = zoneClock("Asia/Shanghai");
  const context = { clock, shiftTimesMs: 0, dayFirst: undefined, unit: "", warn() {} };
  const types = new Set(KINDS.flatMap((kind) => NATIVE_COLUMNS[kind].map(({ type }) => type)));
  return holdsFor(badText(CELL, REPLY), 200, (text) => {
    for (const type of types) {
      try {
        const value = type.read(text, context);
        if (typeof value === "number") expect(value).toSatisfy(Number.isSafeInteger);
        if (value !== null) type.write(value, clock);
      } catch (error) {
        if (!(error instanceof InputProblem)) throw error;
      }
    }
  });
});

test.each(KINDS)("a damaged %s file is imported, or refused with a reason", (kind) => {
  const name = kind === "policies" || kind === "knowledge" ? "policies.md" : `${kind}.csv`;
  const text = damaged(read(`db/demo/${name}`).split("\n").slice(0, 4).join("\n"), badText(CELL, REPLY));
  const start = fc.constantFrom("PK\x03\x04", "%PDF-1.7\n", "<html>", "\xff\xfe", "\xef\xbb\xbf", '[{"', "");
  const bytes = fc.oneof(
    text.map((whole) => Buffer.from(whole)),
    fc
      .tuple(start, fc.uint8Array())
      .map(([head, rest]) => Buffer.concat([Buffer.from(head, "latin1"), rest])),
  );
  return holdsFor(
    fc.tuple(bytes, fc.constantFrom(name, name, "a.json", "a.xlsx")),
    50,
    async ([file, called]) => {
      const report = await importFile(demo.shop, { kind, name: called, bytes: file }, { dryRun: true });
      expect(report.outcome === "accepted" || report.rejected[0].reason).toBeTruthy();
    },
  );
});
