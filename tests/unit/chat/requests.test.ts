import { expect, onTestFinished, test } from "vitest";
import { createApiKey } from "@/db/chat/api-keys";
import { deleteRequestKind } from "@/db/shop/request-kinds";
import { readTranscript } from "@/lib/chat/transcript";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { saveRequestKindForm } from "@/lib/owner/console/request-kinds";
import { shopOf } from "@/lib/shop/shop";
import { DEMO_ORDERS } from "../../support/demo";
import { startModelServer } from "../../support/model-server";
import { picture } from "../../support/pictures";
import { callRoute, openRoutes } from "../../support/routes";
import { refusalOf } from "../../support/shopper";

const [TRIPOD, PLATE, BATTERY] = ["YL-TP501", "YL-QR401-BK", "YL-BT801-1"];
const chosen = ({ items }) => items.flatMap(({ id, quantity }) => (quantity ? `${id}×${quantity}` : []));

async function open(order = DEMO_ORDERS.delivered) {
  const rig = openRoutes();
  await loadDemoIfNew(rig.runtime);
  const me = await rig.shopper();
  await me.ask(`查询订单 ${order.orderNo}，手机尾号 ${order.phoneLast4}`);
  const propose = async (text: string) => (await me.ask(text)).data("proposal");
  const act = (method: string, { id }, body?: object, who = me) =>
    who.request(method, `${who.path}/proposals/${id}`, body);
  const file = async (card, more = {}) =>
    (await (await act("POST", card, { values: { reason: "不想要了" }, items: card.items, ...more })).json())
      .proposal;
  const { key } = await createApiKey(rig.db, "ERP", rig.clock.time);
  const system = (path: string, body?: object) =>
    callRoute(`/api/requests${path}`, {
      method: body ? "PATCH" : "GET",
      headers: { authorization: `Bearer ${key}` },
      body: body && JSON.stringify(body),
    });
  return { ...rig, me, propose, act, file, system };
}

test("a cursor misses no change, even from a server whose clock is behind", async () => {
  const { propose, file, system, clock } = await open();
  await file(await propose("快装板想退掉"));
  const { cursor } = await (await system("")).json();
  clock.time -= 1500;
  const { id } = await file(await propose("三脚架也想退掉"));
  expect((await (await system(`?after=${cursor}`)).json()).requests).toMatchObject([{ id }]);
});

test("returning the plate leaves the tripod free, and neither can be asked for twice", async () => {
  const { me, propose, file } = await open();
  const plate = await propose("快装板想退掉");
  expect(chosen(plate)).toEqual([`${PLATE}×1`]);
  expect((await file(plate)).filed.answers[0].value).toBe("阿卡标准快装板 黑色 ×1");
  const tripod = await propose("我要退货");
  expect(tripod.items.map(({ id }) => id)).toEqual([TRIPOD]);
  await file(tripod);
  expect((await me.ask("我要换货")).text).toContain("在处理中");
});

test("a cancellation is by quantity, and never for more than is left", async () => {
  const { propose, act, file } = await open(DEMO_ORDERS.paid);
  const card = await propose("电池取消一块");
  expect(chosen(card)).toEqual([`${BATTERY}×1`]);
  for (const items of [[{ id: BATTERY, quantity: 3 }], [{ id: TRIPOD, quantity: 1 }], []])
    expect(await refusalOf(act("POST", card, { values: { reason: "不想要了" }, items }))).toBe(
      "400 invalid_values",
    );
  await file(card);
  expect((await propose("我要取消订单")).items).toMatchObject([{ id: BATTERY, most: 1 }, { most: 1 }]);
});

test("a client that knows only the `item` field still files a return", async () => {
  const { propose, act } = await open();
  const card = await propose("我要退货");
  const values = Object.fromEntries(
    card.fields.flatMap(({ name, options }) => (options ? [[name, options[1]]] : [])),
  );
  expect(chosen((await (await act("POST", card, { values })).json()).proposal)).toEqual([`${PLATE}×1`]);
});

test("a request can be withdrawn by its shopper until it is decided", async () => {
  const { me, shopper, propose, act, file, system } = await open();
  const first = await file(await propose("快装板想退掉"));
  const stranger = await shopper();
  await stranger.ask("你好");
  expect(await refusalOf(act("DELETE", first, undefined, stranger))).toBe("404 not_found");
  expect((await (await act("DELETE", first)).json()).proposal.state).toBe("withdrawn");
  expect(await refusalOf(system(`/${first.id}`, { decision: "approved" }))).toBe("409 already_decided");

  const second = await file(await propose("快装板想退掉"));
  await system(`/${second.id}`, { decision: "approved" });
  expect(await refusalOf(act("DELETE", second))).toBe("409 not_eligible");
  expect((await me.transcript()).messages.at(-1).parts[0].text).toContain("店家已同意");
});

test("the shop's system lists what was entered and decides once; the shopper hears of it in any conversation", async () => {
  const { me, shopper, clock, runtime, rows, propose, act, file, system } = await open();
  const { url } = await (await me.upload(await picture())).json();
  const filed = await file(await propose("快装板想退掉"), {
    values: { reason: "质量问题", note: "螺丝滑丝" },
    photos: [url],
  });
  expect(
    (await callRoute("/api/requests", { headers: { authorization: `Bearer ${me.token}` } })).status,
  ).toBe(401);
  const { requests, cursor } = await (await system("?state=filed")).json();
  expect(requests).toMatchObject([
    { id: filed.id, items: [{ id: PLATE, quantity: 1 }], values: { note: "螺丝滑丝" }, photoCount: 1 },
  ]);
  expect((await (await system(`?after=${cursor}`)).json()).requests).toEqual([]);
  expect(JSON.stringify(await readTranscript(runtime, me.conversationId, "staff"))).not.toContain("螺丝滑丝");

  clock.time += 1000;
  expect(await refusalOf(system(`/${filed.id}`, { decision: "refused" }))).toBe("400 invalid_request");
  for (const _again of [0, 1]) await system(`/${filed.id}`, { decision: "approved", note: "请保留包装" });
  expect((await (await system(`?after=${cursor}`)).json()).requests[0].decisions).toHaveLength(1);

  await me.request("DELETE", me.path);
  expect(await rows("photos")).toHaveLength(1);
  const later = await shopper({ token: me.token });
  expect((await later.ask("我的退货怎么样了")).text).toMatch(/店家已同意.*请保留包装/);
  const { typedParcel } = (await later.ask("寄回去了，顺丰 SF1234567890123")).data("proposal");
  expect((await rows("requests"))[0].parcel).toBeNull();
  expect(await refusalOf(act("PATCH", filed, { trackingNo: "不知道" }, later))).toBe("400 invalid_values");
  await act("PATCH", filed, typedParcel, later);
  expect((await (await system(`/${filed.id}`)).json()).request.parcel).toEqual({
    carrier: "顺丰",
    trackingNo: "SF1234567890123",
  });
});

function kindForm(fields: Record<string, string | string[]> = {}) {
  const form = new FormData();
  const all = {
    ...{ name: "上门回收", occasion: "顾客想处理旧器材", states: "delivered", once: "on" },
    ...{ examples: "旧的能回收吗\n帮我把旧机器回收了\n约个人来回收", label: ["期望日期", "成色", "电话"] },
    ...{
      type: ["date", "select", "tel"],
      required: ["yes", "no", "yes"],
      options: ["", "全新，有磨损", ""],
      ...fields,
    },
  };
  for (const [name, values] of Object.entries(all))
    for (const value of [values].flat()) form.append(name, value);
  return form;
}

test("an owner's new kind is understood at once, and a request outlives it", async () => {
  const { me, db, runtime, propose, act, file, system } = await open();
  const save = (fields?) => saveRequestKindForm(shopOf(runtime), kindForm(fields));
  expect((await save({ options: ["", "全新", ""] })).message).toContain("两个选项");
  expect((await save({ name: "换货" })).message).toContain("内置");
  expect((await save()).ok).toBe(true);

  const card = await propose("周五来回收吧，有磨损，打13800001111");
  expect([card.kind, card.fields.map(({ initial }) => initial)]).toEqual([
    "上门回收",
    ["2026-03-06", "有磨损", "13800001111"],
  ]);
  const values = { 期望日期: "2026-03-01", phone: "13800001111" };
  expect((await (await act("POST", card, { values })).json()).error.message).toContain("不能早于今天");
  await file(card, { values: { ...values, 期望日期: "2026-03-06" } });
  await system(`/${card.id}`, { decision: "done" });
  expect((await me.ask("我要上门回收")).text).toContain("已经办完");

  await db.writeShop((tx) => deleteRequestKind(tx, "上门回收"));
  expect((await (await system(`/${card.id}`)).json()).request.answers).toContainEqual({
    label: "电话",
    value: "13800001111",
  });
});

test("a model is told the owner's kinds and fills the form; the phone, which it never sees, comes from the message", async () => {
  const { home, me } = await open();
  const call = {
    name: "propose_order_change",
    input: { kind: "报修", items: ["三脚架"], details: ["故障：云台锁不紧", "联系电话：*******1111"] },
  };
  const model = await startModelServer(({ toolResults }) =>
    toolResults[0] ? { text: "店家已同意您的报修申请。" } : { toolCalls: [call] },
  );
  onTestFinished(model.close);
  home.configure({ models: { main: model.config } });
  const reply = await me.ask("那个架子不好使了，帮我弄一下，13800001111");
  const card = reply.data("proposal");
  expect([chosen(card), card.fields.map(({ initial }) => initial)]).toEqual([
    [`${TRIPOD}×1`],
    ["云台锁不紧", "13800001111"],
  ]);
  expect(JSON.stringify(model.requests[0].body.tools)).toContain("报修：买到的商品出了故障");
  expect(JSON.stringify(model.requests.map(({ body }) => body))).not.toContain("13800001111");
  expect(reply.text).not.toContain("已同意");
});
