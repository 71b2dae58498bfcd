import { afterEach, beforeEach, expect, test } from "vitest";
import { countGapGroups, findOpenGap, type GapRow, listGapGroups } from "@/db/console/gap-groups";
import { importFile } from "@/lib/importing/import-file";
import { addAlias, addSynonym, fillFit } from "@/lib/owner/console/fixes";
import type { Gap } from "@/lib/protocol/trace";
import { checkFit } from "@/lib/shop/fit/check-fit";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import { converse } from "../../../support/conversation";
import { openTestRuntime } from "../../../support/runtime";
import { seedTranscript } from "../../../support/transcripts";

let rig: ReturnType<typeof openTestRuntime>;
beforeEach(async () => {
  rig = openTestRuntime();
  const load = (kind: "products" | "devices", text: string) =>
    importFile(rig.shop, { kind, name: `${kind}.csv`, bytes: Buffer.from(text) }, {});
  await load("products", "商品编码,商品名称,价格\nTN-1,黑色硒鼓,99\n");
  await load("devices", "机型\n惠普 M126a\n");
});
afterEach(() => rig.close());

const groups = (kind: Gap["kind"]) => listGapGroups(rig.db, kind, { limit: 10, offset: 0 });

/** Each list is one conversation's gaps. Gives the most asked. */
async function asked(...conversations: Gap[][]) {
  for (const [index, gaps] of conversations.entries()) {
    await seedTranscript(rig.db, { id: `c${index}`, at: index, turns: [{ ask: "请问" }], gaps });
  }
  return (await findOpenGap(rig.db, (await groups(conversations[0][0].kind))[0].id)) as GapRow;
}

test("unknown fits are ranked by conversations, and one answer closes the whole group", async () => {
  const common = { kind: "unknown_fit", sku: "TN-1", device: "惠普 M126a" } as const;
  const other = { ...common, device: "佳能 LBP2900" };
  const gap = await asked([common], [common], [other, other, other]);
  expect(await groups("unknown_fit")).toMatchObject([{ asked: 2, conversationId: "c1" }, { asked: 1 }]);
  expect(await fillFit(rig.shop, gap, { verdict: "conditional", note: "" })).toMatchObject({ ok: false });
  await fillFit(rig.shop, gap, { verdict: "conditional", note: "需换芯片" });
  expect(await checkFit(rig.shop, "TN-1", "惠普 M126a")).toMatchObject({
    verdict: "conditional",
    note: "需换芯片",
  });
  expect(await countGapGroups(rig.db, "unknown_fit")).toBe(1);
});

test("a verdict adds a device that was not listed", async () => {
  const gap = await asked([{ kind: "unknown_fit", sku: "TN-1", device: "佳能 LBP2900" }]);
  await fillFit(rig.shop, gap, { verdict: "no", note: "" });
  expect(await checkFit(rig.shop, "TN-1", "佳能 LBP2900")).toMatchObject({ verdict: "no" });
});

test("a synonym must lead to a product, and then the search finds it", async () => {
  const gap = await asked([{ kind: "no_result", query: "粉盒" }]);
  expect(await addSynonym(rig.shop, gap, { word: "粉盒", meaning: "茶叶" })).toMatchObject({ ok: false });
  await addSynonym(rig.shop, gap, { word: "粉盒", meaning: "硒鼓" });
  expect((await searchSentence(rig.shop, "粉盒", { limit: 1 })).products).toMatchObject([{ sku: "TN-1" }]);
  expect(await groups("no_result")).toEqual([]);
});

test("an alias must name a listed device, and then it is understood", async () => {
  const gap = await asked([{ kind: "unserved_device", device: "小白盒" }]);
  expect(await addAlias(rig.shop, gap, { device: "不存在" })).toMatchObject({ ok: false });
  await addAlias(rig.shop, gap, { device: "惠普 M126a" });
  expect(await resolveDevice(rig.shop, "小白盒")).toEqual({ status: "found", name: "惠普 M126a" });
});

test("a verdict covers the product's other colours, but not its other sizes or a verdict already given", async () => {
  const load = (kind: "products" | "fit", text: string) =>
    importFile(rig.shop, { kind, name: `${kind}.csv`, bytes: Buffer.from(text) });
  const variants = ["黑色 标准", "红色 标准", "蓝色 标准", "黑色 加大"].map(
    (name, n) => `C${n},墨盒,50,C,${name}`,
  );
  await load("products", `商品编码,商品名称,价格,款式编码,规格\n${variants.join("\n")}`);
  await load("fit", "商品编码,机型,适配\nC2,惠普 M126a,不适配");
  const gapOf = (sku: string) => ({ kind: "unknown_fit", sku, device: "惠普 M126a" }) as const;
  await fillFit(rig.shop, await asked([gapOf("C1")], [gapOf("C0")]), { verdict: "fits", note: "" });
  const fits = await Promise.all([0, 1, 2, 3].map((n) => checkFit(rig.shop, `C${n}`, "惠普 M126a")));
  expect(fits.map(({ verdict }) => verdict)).toEqual(["fits", "fits", "no", "unknown"]);
  expect(await groups("unknown_fit")).toEqual([]);
});

test("a search that fails on a condition is listed by that condition", async () => {
  for (const text of ["50元以内的硒鼓", "有没有50以内的硒鼓", "20元以内的硒鼓"])
    await converse(rig.runtime).ask(text);
  expect(await groups("no_result")).toMatchObject([
    { query: "硒鼓", unmet: "¥50 以内", asked: 2 },
    { query: "硒鼓", unmet: "¥20 以内", asked: 1 },
  ]);
});
