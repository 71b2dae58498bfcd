import fc from "fast-check";
import { expect, test } from "vitest";
import { listRequests } from "@/db/chat/requests";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const MINE = { orderNo: "860241730015", phoneLast4: "2468" };
const THEIRS = { orderNo: "860241730906", phoneLast4: "8642" };

const calling = (...toolCalls) => {
  rig.server.script = ({ toolResults }) => (toolResults[0] ? { text: "好的。" } : { toolCalls });
};

test("the right digits from the model alone open nothing", async () => {
  calling({ name: "get_order", input: MINE });
  const reply = await rig.converse().ask(`帮我查订单 ${MINE.orderNo}`);
  expect(reply.all("order")).toEqual([]);
  expect(reply.one("order-form")).toEqual({ orderNo: MINE.orderNo });
});

test("a bare number answers the question just asked, and the order stays verified", async () => {
  const shopper = rig.converse();
  await shopper.ask("我的快递到哪了");
  await shopper.ask(MINE.orderNo);
  expect((await shopper.ask(MINE.phoneLast4)).one("order")).toMatchObject({
    orderNo: MINE.orderNo,
    status: "已发货",
  });
  calling({ name: "get_order", input: {} });
  expect((await shopper.ask("什么时候能到")).one("order").orderNo).toBe(MINE.orderNo);
  expect(JSON.stringify(rig.server.requests.map(({ body }) => body))).not.toMatch(/张示例|13800002468/);
});

test("a number typed in groups is found, from the form and from a sentence", async () => {
  const byForm = await rig.converse().ask("查询订单 8602 4173 0015，手机尾号 2468");
  expect(byForm.one("order").orderNo).toBe(MINE.orderNo);
  calling({ name: "get_order", input: { orderNo: "8602 4173 0015" } });
  const shopper = rig.converse();
  await shopper.ask("8602 4173 0015 到哪了");
  expect((await shopper.ask(MINE.phoneLast4)).one("order").orderNo).toBe(MINE.orderNo);
});

test("a wrong number and wrong digits get the same answer, which no model rewords", async () => {
  const wrongDigits = await rig.converse().ask("查询订单 860241730128，手机尾号 0000");
  const wrongNumber = await rig.converse().ask("查询订单 860249999999，手机尾号 2468");
  expect(wrongDigits.text).toBe(wrongNumber.text);
  expect(rig.server.requests).toEqual([]);
});

test("no sequence of tool calls reads or changes another shopper's order", async () => {
  const input = fc.record(
    {
      orderNo: fc.constantFrom(MINE.orderNo, THEIRS.orderNo, `#${THEIRS.orderNo}`, "", "%"),
      phoneLast4: fc.constantFrom(MINE.phoneLast4, THEIRS.phoneLast4, ""),
      kind: fc.constantFrom("cancel", "address", "return", "expedite", "invoice"),
      customerId: fc.constant("demo-1003"),
    },
    { requiredKeys: ["kind"] },
  );
  const calls = fc.array(fc.record({ name: fc.constantFrom("get_order", "propose_order_change"), input }), {
    minLength: 1,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(calls, { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      async (turns, signedIn) => {
        const shopper = rig.converse(signedIn ? { visitorId: "signed", customerId: "demo-1001" } : {});
        await shopper.ask(`查询订单 ${MINE.orderNo}，手机尾号 ${MINE.phoneLast4}`);
        for (const toolCalls of turns) {
          calling(...toolCalls);
          const reply = await shopper.ask("你好");
          const reached = [
            ...reply.all("order"),
            ...reply.all("proposal"),
            ...reply.all("order-list").flatMap(({ orders }) => orders),
          ];
          expect(reached.map(({ orderNo }) => orderNo)).not.toContain(THEIRS.orderNo);
          expect(rig.server.requests.at(-1).toolResults.join()).not.toContain(
            `"orderNo":"${THEIRS.orderNo}"`,
          );
        }
      },
    ),
    { seed: 20261225, numRuns: 25 },
  );
  expect(
    await listRequests(rig.demo.db, { states: ["filed", "approved", "done"], limit: 10, offset: 0 }),
  ).toEqual([]);
});
