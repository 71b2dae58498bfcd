import { expect, test } from "vitest";
import { draftReply } from "@/lib/agent/draft-reply";
import { readTranscript } from "@/lib/chat/transcript";
import { briefFor, shopperIn } from "@/lib/owner/console/handoff-brief";
import { DEMO_ORDERS } from "../../../support/demo";
import { setUpScriptedShop } from "../../../support/scripted-shop";

const rig = setUpScriptedShop();
const { orderNo, phoneLast4 } = DEMO_ORDERS.delivered;

async function handedOver(...texts: string[]) {
  rig.configure({ models: {} });
  const { ask, conversationId } = rig.converse();
  for (const text of [...texts, "转人工"]) await ask(text);
  const { runtime, shop } = rig.demo;
  const transcript = async () => (await readTranscript(runtime, conversationId)).messages;
  const shopper = await shopperIn(shop, conversationId);
  return {
    transcript,
    brief: async () =>
      Object.fromEntries(
        (await briefFor(shop, conversationId, await transcript())).map(({ label, lines }) => [
          label,
          lines.join(),
        ]),
      ),
    draft: () => draftReply({ shop, shopper, snapshot: runtime.config.current(), models: runtime.models }),
  };
}

test("a hand-off opens with the questions, the device, the order and the products, masked", async () => {
  const { brief } = await handedOver(
    "我的A7M4想配个兔笼",
    `查询订单 ${orderNo}，手机尾号 ${phoneLast4}`,
    "打我电话13912345678",
  );
  const rows = await brief();
  expect(rows).toMatchObject({
    机型: "索尼 A7M4",
    订单: expect.stringContaining("已签收"),
    看过: expect.stringContaining("兔笼"),
  });
  expect(rows.问过).toMatch(/想配个兔笼.*打我电话/);
  expect(rows.问过).not.toMatch(/13912345678|转人工/);
  expect((await (await handedOver(`订单 ${orderNo} 到哪了`)).brief()).订单).toBe(`${orderNo}（未通过核对）`);
});

test("a draft is checked and sent to nobody; with no model it is the shop's own words", async () => {
  const { draft, transcript } = await handedOver("退货运费谁出");
  const before = await transcript();
  expect(await draft()).toEqual({ by: "data", text: expect.stringContaining("来回运费由本店承担") });

  rig.configure();
  rig.server.script = () => ({ text: "质量问题的来回运费由本店承担。我再补偿您50元。" });
  expect(await draft()).toEqual({ by: "model", text: "质量问题的来回运费由本店承担。" });
  expect(rig.server.requests[0].toolNames).toEqual([]);
  expect(await transcript()).toEqual(before);
});
