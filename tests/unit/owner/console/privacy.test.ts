import { parse } from "csv-parse/sync";
import { afterAll, expect, test } from "vitest";
import type { OrderRequest } from "@/db/chat/requests";
import { exportTranscripts } from "@/lib/owner/console/export-transcripts";
import { maskRequest } from "@/lib/owner/console/masking";
import { readReview } from "@/lib/owner/console/review";
import { openTestRuntime } from "../../../support/runtime";
import { productCards, seedTranscript } from "../../../support/transcripts";

const PERSONAL = ["13812345678", "11010519491231002X", "4111111111111111", "zhangsan@example.com"];
const rig = openTestRuntime();
afterAll(() => rig.close());

await seedTranscript(rig.db, {
  id: "c1",
  at: Date.parse("2026-03-10T00:30:00+08:00"),
  turns: [
    {
      ask: `=HYPERLINK("x") 我的信息：${PERSONAL.join("，")}`,
      answer: "@SUM(1) 已记下",
      cards: [productCards(["13900001111", "礼盒"])],
      trace: [
        { at: 1, type: "thinking", model: "local", text: `顾客说 ${PERSONAL[1]}` },
        {
          at: 2,
          type: "tool",
          name: "get_order",
          by: "model",
          input: { phone: 13812345678 },
          output: "",
          ms: 1,
        },
      ],
    },
    { ask: "谢谢", model: null },
  ],
});

const exported = (format: "csv" | "jsonl") =>
  new Response(exportTranscripts(rig.shop, [{ id: "gone" }, { id: "c1" }], format)).text();
const leaks = (text: string) => PERSONAL.filter((detail) => text.includes(detail));

test("messages and traces are masked until revealed, and a SKU that looks like a phone is not", async () => {
  const masked = await readReview(rig.runtime, "c1", false);
  expect(masked?.masked).toBe(true);
  expect(leaks(JSON.stringify(masked))).toEqual([]);
  expect(JSON.stringify(masked)).toContain("13900001111");
  const revealed = await readReview(rig.runtime, "c1", true);
  expect(leaks(JSON.stringify(revealed))).toEqual(PERSONAL);
  expect(leaks(revealed?.messages[1].question ?? "")).toEqual([]);
});

test("a request's form is masked field by field", () => {
  const values = {
    recipient: "张三丰",
    phone: PERSONAL[0],
    address: "浙江省杭州市西湖区文三路8号",
    note: PERSONAL[3],
  };
  expect(maskRequest({ orderNo: "1", values, decisions: [] } as unknown as OrderRequest).values).toEqual({
    recipient: "张**",
    phone: "138********",
    address: "浙江省杭州市西湖区****",
    note: "z***@example.com",
  });
});

test("CSV runs no formula, marks AI-written text and tells the shop's time", async () => {
  const text = await exported("csv");
  const rows = parse<Record<string, string>>(text, { columns: true, bom: true });
  expect(rows.map((row) => row.AI生成)).toEqual(["否", "是", "否", "否"]);
  expect(rows[0].内容).toMatch(/^'=HYPERLINK/);
  expect(rows[1]).toMatchObject({
    内容: "'@SUM(1) 已记下",
    时间: "2026-03-10 00:30:00",
    模型: "local",
    卡片: "商品 13900001111 礼盒",
  });
  expect(leaks(text)).toEqual([]);
});

test("JSONL gives a conversation a line, with its traces", async () => {
  const text = await exported("jsonl");
  const { messages } = JSON.parse(text);
  expect(messages.map(({ aiGenerated }) => aiGenerated)).toEqual([false, true, false, false]);
  expect(messages[1].trace).toHaveLength(2);
  expect(leaks(text)).toEqual([]);
});
