import { expect, onTestFinished, test, vi } from "vitest";
import { handBack, sendStaffReply, takeOver } from "@/lib/chat/handoff";
import { isWorkingTime } from "@/lib/chat/handoff-card";
import { checkHandoffWaits } from "@/lib/chat/handoff-waits";
import { answerRequest } from "@/lib/chat/requests";
import { configSchema } from "@/lib/config/schema";
import { createHold, startModelServer } from "../../support/model-server";
import { openRoutes } from "../../support/routes";
import { refusalOf, signIdentity, textOf } from "../../support/shopper";
import { saveSampleOrder } from "./sample-order";

const MINUTE = 60_000;
const shop = {
  contact: "400-000-0000",
  wechatQrUrl: "/qr.png",
  hours: { days: [1, 2, 3, 4, 5], start: "09:00", end: "18:00" },
};
const alerts = [{ type: "wecom" as const, urlEnv: "ROBOT" }];

test("the assistant answers while a hand-off waits, is quiet while staff hold it, and then knows what they said", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  const { shopper, runtime, rows } = openRoutes({ shop, alerts, models: { m: model.config } });
  const visitor = await shopper();
  const { conversationId } = visitor;
  const card = (await visitor.ask("转人工")).data("handoff");
  expect(card).toMatchObject({ state: "waiting" });
  expect((await visitor.ask("转人工")).data("handoff")).toEqual(card);
  expect([(await rows("handoffs")).length, (await rows("alerts")).length]).toEqual([1, 1]);

  model.script = () => ({ hold: createHold().held });
  const running = await visitor.start("讲个笑话");
  await takeOver(runtime, conversationId, "小王");
  expect((await running.end()).metadata.status).toBe("stopped");
  expect((await visitor.ask("在吗")).chunks).toEqual([]);
  await sendStaffReply(runtime, conversationId, "小王", "给您补发一个蓝色的");
  const held = await visitor.transcript();
  expect(held.handoff.state).toBe("active");
  expect(held.messages.slice(-3).map(({ metadata }) => metadata.author)).toEqual([
    "system",
    "shopper",
    "staff",
  ]);

  expect(await handBack(runtime, conversationId)).toBe(true);
  model.script = () => ({ text: "好的。" });
  await visitor.ask("刚才说的是什么颜色");
  expect(model.requests.at(-1).prompt).toContain("给您补发一个蓝色的");
  const after = await visitor.transcript();
  expect(after.handoff).toBeNull();
  expect(after.messages[1].parts).toContainEqual(
    expect.objectContaining({ data: expect.objectContaining({ state: "closed" }) }),
  );
  expect(await takeOver(runtime, "no-such-conversation", "小王")).toBe(false);
});

test("outside hours there is still a record and an alert, and the shopper gets the contact", async () => {
  const { shopper, clock, rows } = openRoutes({ shop, alerts });
  clock.time += 10 * 60 * MINUTE;
  expect((await (await shopper()).ask("转人工")).data("handoff")).toMatchObject({
    state: "away",
    message: expect.stringContaining("周一至周五 09:00–18:00"),
    contact: shop.contact,
    qrUrl: "/qr.png",
  });
  expect([(await rows("handoffs")).length, (await rows("alerts")).length]).toEqual([1, 1]);
});

test("when nobody picks up, the shopper is told once", async () => {
  const { shopper, clock, runtime } = openRoutes({ shop });
  const visitor = await shopper();
  await visitor.ask("转人工");
  for (const messageCount of [2, 3, 3]) {
    clock.time += 2 * MINUTE;
    await checkHandoffWaits(runtime);
    expect((await visitor.transcript()).messages).toHaveLength(messageCount);
  }
  const { messages, handoff } = await visitor.transcript();
  expect(textOf(messages[2])).toContain(shop.contact);
  expect(handoff.state).toBe("away");
});

test("staff who leave a shopper unanswered for half an hour lose the conversation", async () => {
  const { shopper, clock, runtime, rows } = openRoutes({ alerts });
  const visitor = await shopper();
  const stateAfter = async (minutes: number) => {
    clock.time += minutes * MINUTE;
    await checkHandoffWaits(runtime);
    return (await visitor.transcript()).handoff.state;
  };
  await visitor.ask("转人工");
  await sendStaffReply(runtime, visitor.conversationId, "小王", "您好");
  expect(await stateAfter(600)).toBe("active");
  await visitor.ask("在吗");
  expect([await stateAfter(29), await stateAfter(1)]).toEqual(["active", "away"]);
  expect(await rows("alerts")).toHaveLength(2);
  expect((await visitor.ask("你好")).text).not.toBe("");
});

test.each([
  ["2026-03-06T21:59", false],
  ["2026-03-06T22:00", true],
  ["2026-03-07T01:59", true],
  ["2026-03-07T02:00", false],
  ["2026-03-06T01:00", false],
])("a Friday night shift covers %s: %s", (time, working) => {
  const config = configSchema.parse({ shop: { hours: { days: [5], start: "22:00", end: "02:00" } } });
  expect(isWorkingTime(config.shop, Date.parse(`${time}+08:00`))).toBe(working);
});

test.each([
  ["America/New_York", "2026-03-08"],
  ["Europe/Berlin", "2026-03-29"],
])("hours hold on a host in %s, whose clocks skip 02:30 on %s", (zone, day) => {
  vi.stubEnv("TZ", zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  const config = configSchema.parse({ shop: { hours: { start: "22:00", end: "03:00" } } });
  const working = (time) => isWorkingTime(config.shop, Date.parse(`${day}T${time}+08:00`));
  expect(["02:30", "03:00"].map(working)).toEqual([true, false]);
});

test("a confirmed request alerts staff once, and their decision reaches the conversation", async () => {
  const { shopper, db, clock, runtime, rows } = openRoutes({ alerts }, { DAOGOU_IDENTITY_SECRET: "secret" });
  await saveSampleOrder(db, { orderNo: "860000000001", customerId: "c1" });
  const visitor = await shopper({
    identity: await signIdentity("secret", { sub: "c1", exp: clock.time / 1000 + 60 }),
  });
  const { id, fields } = (await visitor.ask("我要取消订单 860000000001")).data("proposal");
  const values = Object.fromEntries(fields.map(({ name, options }) => [name, options?.[0] ?? "不想要了"]));
  const confirm = (who) => who.request("POST", `${who.path}/proposals/${id}`, { values });

  const stranger = await shopper();
  await stranger.ask("你好");
  expect(await refusalOf(confirm(stranger))).toBe("404 not_found");
  for (const _ of [1, 2]) expect((await (await confirm(visitor)).json()).proposal.state).toBe("filed");
  expect(await rows("alerts")).toHaveLength(1);

  await answerRequest(runtime, id, { decision: "refused", note: "已经打包了", by: "店主", seen: "filed" });
  const { messages } = await visitor.transcript();
  expect(messages[1].parts.find(({ type }) => type === "data-proposal").data.state).toBe("refused");
  expect(textOf(messages.at(-1))).toContain("已经打包了");
});

test("decisions on a deleted conversation's request reach the shopper in another, and nobody else", async () => {
  const { shopper, db, clock, runtime } = openRoutes({}, { DAOGOU_IDENTITY_SECRET: "secret" });
  await saveSampleOrder(db, { orderNo: "860000000001", customerId: "c1" });
  const visitor = await shopper({
    identity: await signIdentity("secret", { sub: "c1", exp: clock.time / 1000 + 60 }),
  });
  const { id } = (await visitor.ask("我要取消订单 860000000001")).data("proposal");
  await visitor.request("POST", `${visitor.path}/proposals/${id}`, { values: { reason: "不想要了" } });
  await visitor.request("DELETE", visitor.path);
  const stranger = await shopper();
  await stranger.ask("你好");

  await answerRequest(runtime, id, { decision: "approved", note: "马上办", by: "店主", seen: "filed" });
  await answerRequest(runtime, id, { decision: "done", note: "已退款", by: "店主", seen: "approved" });
  const { conversations } = await (await visitor.request("GET", "/api/chat")).json();
  expect(conversations).toMatchObject([{ title: "取消订单申请的答复" }]);
  const { messages } = await (await visitor.request("GET", `/api/chat/${conversations[0].id}`)).json();
  expect(messages.map(textOf)).toEqual([
    expect.stringContaining("马上办"),
    expect.stringContaining("已退款"),
  ]);
  expect((await stranger.transcript()).messages).toHaveLength(2);
});
