import { afterEach, beforeEach, expect, test } from "vitest";
import { listPolicies, savePolicies } from "@/db/shop/knowledge";
import { removeDemo } from "@/lib/importing/demo/remove-demo";
import { importFile } from "@/lib/importing/import-file";
import { readChecklist, stepsLeft } from "@/lib/owner/console/settings/checklist";
import {
  answerQuestions,
  currentAnswers,
  keepPoliciesInStep,
} from "@/lib/owner/console/settings/first-policies";
import { QUESTIONS } from "@/lib/owner/console/settings/policy-questions";
import { searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { openDemoRuntime } from "../../../../support/demo";
import { formOf, openForm } from "../../../../support/form";

let opened: Awaited<ReturnType<typeof openDemoRuntime>>;
beforeEach(async () => {
  opened = await openDemoRuntime();
});
afterEach(() => opened.close());

const answer = (fields: Record<string, string>) => answerQuestions(opened.runtime, formOf(fields));
const told = async (question: string) => (await searchKnowledge(opened.shop, question))[0]?.text;
const own = async () => (await listPolicies(opened.db)).filter(({ demo }) => !demo);

test("answers replace the demo's policies and set the rules that requests are judged by", async () => {
  await answer({
    postage: "8.5元",
    freeFrom: "￥199",
    "shop.returnWindowDays": "15",
    "shop.returnExcludedCategories": "定制",
  });
  expect(await told("包邮吗")).toBe("订单满 199 元包邮，不满 199 元收运费 8.5 元。");
  expect(await told("支持无理由退货吗")).toMatch(/15 天内.*定制不支持/);
  expect(opened.shop.settings).toMatchObject({ returnWindowDays: 15, returnExcludedCategories: ["定制"] });
});

test("a blank promises nothing, and takes back an earlier answer", async () => {
  await answer({ postage: "0", "shop.returnWindowDays": "7", "shop.priceProtectionDays": "7" });
  expect(await told("包邮吗")).toBe("全场包邮。");
  await answer({});
  expect(await own()).toEqual([]);
});

test.each([
  ["", undefined],
  ["0", "本店不提供价保，下单后降价不退差价。"],
  ["7", expect.stringContaining("7 天内")],
])("price protection of %j days leaves only the owner's word, not the demo's", async (days, policy) => {
  await answer({ "shop.priceProtectionDays": days });
  const policies = await listPolicies(opened.db);
  expect(policies.find(({ question }) => question.includes("价保"))?.answer).toEqual(policy);
});

test("a category that the shop does not have is pointed out", async () => {
  const { message } = await answer({ "shop.returnExcludedCategories": "兔笼，免笼" });
  expect(message).toContain("没有叫“免笼”的分类");
});

test("an old tab reverts neither newer rules nor newer answers", async () => {
  const oldTab = openForm(QUESTIONS, await currentAnswers(opened.runtime));
  await answer({ postage: "0", "shop.returnWindowDays": "30" });
  expect((await answerQuestions(opened.runtime, oldTab({ carrier: "顺丰" }))).ok).toBe(true);
  expect((await answerQuestions(opened.runtime, oldTab({ postage: "6" }))).ok).toBe(false);
  expect(JSON.stringify(await own())).toMatch(/^(?=.*全场包邮)(?=.*30 天内)(?=.*本店发顺丰)/);
});

test.each([{ postage: "-1" }, { freeFrom: "很多" }, { postage: "8", "shop.returnWindowDays": "0" }])(
  "%j is refused, and nothing is written",
  async (fields) => {
    expect((await answer({ "shop.priceProtectionDays": "30", ...fields })).ok).toBe(false);
    expect(await own()).toEqual([]);
    expect(opened.shop.settings.priceProtectionDays).toBeUndefined();
  },
);

test("a changed rule rewrites its policy, but never the owner's own words", async () => {
  await answer({});
  const edited = { question: "刚买完就降价了，可以价保吗？", answer: "一周内找我补差价。", demo: false };
  await opened.db.writeShop((tx) => savePolicies(tx, [edited]));
  opened.home.configure({ shop: { returnWindowDays: 30, priceProtectionDays: 15 } });
  expect(await keepPoliciesInStep(opened.runtime)).toContain(edited.question);
  expect(await told("支持无理由退货吗")).toContain("30 天内");
  expect(await own()).toContainEqual(edited);
});

test("the checklist ticks itself from the shop's state", async () => {
  expect((await readChecklist(opened.runtime)).filter(({ done }) => done)).toEqual([]);
  const bytes = Buffer.from("商品编码,商品名称,价格\nT1,龙井,99\n");
  await importFile(opened.shop, { kind: "products", name: "茶.csv", bytes }, {});
  await answer({ postage: "0" });
  await removeDemo(opened.runtime, { keepDevices: false });
  opened.home.configure({
    shop: { name: "茶铺", contact: "微信 tea", origins: ["https://tea.example.com"] },
  });
  expect(stepsLeft(await readChecklist(opened.runtime)).map(({ title }) => title)).toEqual([
    "放到网站上，问它一句",
  ]);
});
