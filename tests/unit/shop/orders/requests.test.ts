import { afterEach, beforeEach, expect, test } from "vitest";
import { eraseConversation, eraseIdle } from "@/db/chat/erasure";
import { findRequest, listRequests } from "@/db/chat/requests";
import { findOrders, saveOrders } from "@/db/shop/orders";
import { gatherEvidence } from "@/lib/agent/check/evidence";
import { readPulse } from "@/lib/owner/console/pulse";
import { lookUpOrder } from "@/lib/shop/orders/look-up-order";
import { proposalCard } from "@/lib/shop/requests/cards";
import { decideRequest } from "@/lib/shop/requests/decide";
import { describeRequest } from "@/lib/shop/requests/describe-request";
import { fileRequest } from "@/lib/shop/requests/file-request";
import { proposeOrderChange } from "@/lib/shop/requests/propose";
import { at, openSmallShop, order } from "../../../support/small-shop";

let rig = null;
let me = null;
const put = (state, more = {}) =>
  rig.db.writeShop((tx) => saveOrders(tx, [order("A1", state, { customerId: "c9", ...more })]));
const propose = (kind, who = me) => proposeOrderChange(rig.shop, who, { orderNo: "A1", kind });
const file = ({ proposal }, values = {}, who = me) => fileRequest(rig.shop, who, proposal.id, values);
const item = (sku, priceCents) => ({ items: [{ sku, title: sku, quantity: 1, priceCents }] });
beforeEach(async () => {
  rig = await openSmallShop({ returnExcludedCategories: ["绿茶"] });
  me = await rig.shopper("me", { customerId: "c9" });
  await put("paid");
});
afterEach(() => rig.close());

test("clicks at once, from two conversations, file one request", async () => {
  const other = await rig.shopper("other", { customerId: "c9" });
  const [mine, theirs] = [await propose("expedite"), await propose("expedite", other)];
  const results = await Promise.all([file(mine), file(mine), file(theirs, {}, other)]);
  // Either conversation may be first.
  expect([
    ["false", "ineligible", "true"],
    ["ineligible", "ineligible", "true"],
  ]).toContainEqual(results.map(({ status, first }) => `${first ?? status}`).sort());
  expect(await listRequests(rig.db, { limit: 9 })).toHaveLength(1);
});

test("the return window ends at the shop's midnight, and is checked again at the click", async () => {
  await put("delivered", { deliveredAt: at("2026-03-03T00:30") });
  rig.clock.now = at("2026-03-10T23:59");
  const proposed = await propose("return");
  rig.clock.now = at("2026-03-11T00:00");
  expect((await file(proposed, { reason: "不合适" })).status).toBe("ineligible");
});

test("state, category and price decide what may be asked", async () => {
  await put("delivered", item("TE-301", 26800));
  for (const kind of ["cancel", "address", "return", "price_protection"])
    expect((await propose(kind)).status).toBe("ineligible");
  await put("delivered", item("CG-102", 21900));
  expect((await propose("price_protection")).proposal.terms.join()).toContain("¥189");
});

async function reopen(settings) {
  rig.close();
  rig = await openSmallShop(settings);
  me = await rig.shopper("me", { customerId: "c9" });
}

test.each([
  [undefined, "proposed", /^(?!.*天内)/],
  [15, "proposed", /15 天内降价可以申请/],
  [0, "ineligible", /不提供价保/],
])("price protection set to %s days promises just that", async (priceProtectionDays, status, words) => {
  await reopen({ priceProtectionDays });
  await put("paid", item("CG-102", 21900));
  const result = await propose("price_protection");
  expect([result.status, JSON.stringify(result)]).toEqual([status, expect.stringMatching(words)]);
});

test.each([
  [{}, []],
  [{ priceProtectionDays: 0 }, []],
  [{ priceProtectionDays: 15, returnWindowDays: 30 }, ["30天内可以申请退换货", "15天内可以申请价保"]],
])("a model may cite only the periods that the owner gave: %j", async (settings, periods) => {
  await reopen(settings);
  const { rules } = await gatherEvidence(rig.shop, {
    skus: [],
    orders: [],
    notes: [],
    deeds: [],
    shopperTexts: [],
  });
  expect(rules.flatMap(({ text }) => text.match(/\d+天内可以申请.+/) ?? [])).toEqual(periods);
});

test.each(["普洱,绿茶", "普洱，绿茶", "绿茶、 普洱", "普洱 绿茶", "綠茶；"])(
  "%s excludes 绿茶",
  async (typed) => {
    await reopen({ returnExcludedCategories: [typed] });
    await put("delivered", item("TE-301", 26800));
    expect((await propose("return")).message).toContain("不支持退换");
    await put("delivered", item("TE-302", 5990));
    expect((await propose("return")).status).toBe("proposed");
  },
);

test("an item with no known code is found by its title, or else left for the owner to check", async () => {
  const bought = (title, sku = null) =>
    put("delivered", { deliveredAt: rig.clock.now, items: [{ sku, title, quantity: 1, priceCents: 100 }] });
  for (const sku of [null, "GONE-1"]) {
    await bought("明前龙井 100g", sku);
    expect((await propose("return")).message).toContain("不支持退换");
  }
  await bought("索尼A7M4全包兔笼 黑色");
  expect((await propose("return")).proposal.terms.join()).not.toContain("核实");
  await bought("今年新茶");
  const { proposal } = await file(await propose("return"), { reason: "不合适" });
  expect(describeRequest(await findRequest(rig.db, proposal.id)).warning).toContain("「今年新茶」是否属于");
});

test("an invoice's form is validated, and comes back only to its own shopper", async () => {
  const proposed = await propose("invoice");
  const form = { title: "示例有限公司", taxNo: "91330100ma27xk1234", email: "a@example.com" };
  expect((await file(proposed, { ...form, email: "a@" })).field).toBe("email");
  expect((await file(proposed, { ...form, taxNo: "123" })).field).toBe("taxNo");
  expect((await file(proposed, { ...form, taxNo: "" })).field).toBe("taxNo");
  const filed = await file(proposed, form);
  expect(filed.first).toBe(true);
  expect(filed.proposal.filed.answers).toContainEqual({ label: "税号", value: "91330100MA27XK1234" });
  const stored = proposalCard(rig.shop, await findRequest(rig.db, filed.proposal.id));
  expect(JSON.stringify(stored)).not.toMatch(/示例|9133|example/);
});

test("an unsigned address change is marked, and approving it leaves the order as it was", async () => {
  const guest = await rig.shopper("guest");
  await lookUpOrder(rig.shop, guest, { orderNo: "A1", phoneLast4: "2468" });
  const form = { recipient: "李四", phone: "139 0000 1111", address: "上海市黄浦区示例路1号" };
  const { id } = (await file(await propose("address", guest), form, guest)).proposal;
  const decide = () =>
    decideRequest(rig.shop, id, { decision: "approved", note: "", by: "小周", seen: "filed" });
  expect((await Promise.all([decide(), decide()])).map(({ status }) => status).sort()).toEqual([
    "decided",
    "refused-change",
  ]);
  const request = await findRequest(rig.db, id);
  expect(request.decisions).toMatchObject([{ by: "小周" }]);
  expect(describeRequest(request).warning).toContain("登录");
  expect((await findOrders(rig.db, ["A1"]))[0].address).toContain("杭州");
});

const decideAs = (id, decision, seen) =>
  decideRequest(rig.shop, id, { decision, note: "", by: "小周", seen });

test("a page that missed a colleague's approval cannot overturn it, and every change shows in the pulse", async () => {
  const versions = new Set();
  const look = async () => versions.add((await readPulse(rig.db)).version);
  await look();
  const { id } = (await file(await propose("expedite"))).proposal;
  await look();
  await decideAs(id, "approved", "filed");
  await look();
  for (const decision of ["refused", "done"])
    expect((await decideAs(id, decision, "filed")).status).toBe("refused-change");
  expect((await decideAs(id, "refused", "approved")).status).toBe("decided");
  expect((await look()).size).toBe(4);
});

test("filed requests outlive their conversation, until their last decision is old", async () => {
  const early = (await file(await propose("expedite"))).proposal;
  await decideAs(early.id, "refused", "filed");
  const { id } = (await file(await propose("expedite"))).proposal;
  const unfiled = (await propose("cancel")).proposal;
  await eraseConversation(rig.db, "me");
  rig.clock.now = at("2026-05-01T12:00");
  expect(await decideAs(id, "done", "filed")).toMatchObject({ status: "decided", conversationId: null });
  const states = () =>
    Promise.all([early.id, id, unfiled.id].map(async (one) => (await findRequest(rig.db, one))?.state));
  expect(await states()).toEqual(["refused", "done", undefined]);
  await eraseIdle(rig.db, at("2026-04-01T12:00"), {});
  expect(await states()).toEqual([undefined, "done", undefined]);
});
