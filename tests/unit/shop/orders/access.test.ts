import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { eraseShopper } from "@/db/chat/erasure";
import { hasLockedAddress } from "@/db/chat/order-access";
import { listOrderRequests } from "@/db/chat/requests";
import { saveOrders } from "@/db/shop/orders";
import { LOCKS, listOwnOrders, lookUpOrder } from "@/lib/shop/orders/look-up-order";
import { fileRequest } from "@/lib/shop/requests/file-request";
import { proposeOrderChange } from "@/lib/shop/requests/propose";
import { openSmallShop, order } from "../../../support/small-shop";

const NO = "DG20260308002";
let rig = null;
const look = (shopper, orderNo, phoneLast4) => lookUpOrder(rig.shop, shopper, { orderNo, phoneLast4 });
beforeEach(async () => {
  rig = await openSmallShop();
  const masked = [
    order("#1001", "paid", { phone: "1******1234", customerId: "c2" }),
    order("1002", "paid", { phone: "138******12" }),
  ];
  await rig.db.writeShop((tx) => saveOrders(tx, masked));
});
afterEach(() => rig.close());

test("a wrong number, wrong digits and an unusable phone get one answer", async () => {
  const me = await rig.shopper("a");
  const wrong = await look(me, NO, "0000");
  expect(wrong.message).toContain("2026-03-10 09:00");
  expect(await look(me, "nothing", "2468")).toEqual(wrong);
  expect(await look(me, "1002", "0012")).toEqual(wrong);
  expect(await look(me, "nothing")).toEqual(await look(me, NO));
});

test("the right digits open a masked card for that conversation alone", async () => {
  const me = await rig.shopper("a");
  expect((await look(me, "1001", "1234")).status).toBe("found");
  expect(JSON.stringify(await look(me, NO.toLowerCase(), "2468"))).not.toMatch(/2468|小明|文三路/);
  expect((await look(me, NO)).order.address).toBe("浙江省杭州市西湖区****");
  expect((await look(await rig.shopper("b"), NO)).status).toBe("need-digits");
});

test("spaces in a number, typed or stored, do not hide its order", async () => {
  await rig.db.writeShop((tx) => saveOrders(tx, [order("SO 2026 07", "paid", { phone: "13800001357" })]));
  expect((await look(await rig.shopper("a"), "dg 2026 0308 002", "2468")).order.orderNo).toBe(NO);
  expect((await look(await rig.shopper("b"), "so 2026 07", "1357")).order.orderNo).toBe("SO 2026 07");
});

test("five failures lock a number for an hour, even when made at once or in deleted conversations", async () => {
  const guesses = Array.from({ length: 12 }, async (_, n) =>
    look(await rig.shopper(`g${n}`), NO, `${1000 + n}`),
  );
  expect((await Promise.all(guesses)).filter(({ status }) => status === "not-matched")).toHaveLength(5);
  for (let n = 0; n < 12; n++) await eraseShopper(rig.db, `g${n}`);
  const me = await rig.shopper("a", { customerId: "c2" });
  expect((await look(me, NO, "2468")).status).toBe("locked");
  expect((await look(await rig.shopper("owner", { customerId: "c1" }), NO)).status).toBe("found");
  rig.clock.now += 3_600_000;
  expect((await look(me, NO, "2468")).status).toBe("found");
});

test("a repeated guess counts once, and a hundred different ones lock the address", async () => {
  const me = await rig.shopper("a");
  for (let n = 0; n < 30; n++) expect((await look(me, NO, "1111")).status).toBe("not-matched");
  for (let n = 0; n < 99; n++) expect((await look(me, `X${n}`, "1111")).status).toBe("not-matched");
  expect((await look(me, NO, "2468")).status).toBe("locked");
  expect(await hasLockedAddress(rig.db, LOCKS, rig.clock.now)).toBe(true);
  expect(await hasLockedAddress(rig.db, LOCKS, rig.clock.now + LOCKS.spanMs)).toBe(false);
});

test("right digits that came before their order open it later, and no other guess passes the lock", async () => {
  const me = await rig.shopper("a");
  for (const digits of ["4321", "0001", "0002", "0003", "0004"]) await look(me, "N1", digits);
  for (const digits of ["0001", "0002", "0003", "0004", "0005"]) await look(me, "N2", digits);
  const arrived = ["N1", "N2"].map((number) => order(number, "paid", { phone: "13800004321" }));
  await rig.db.writeShop((tx) => saveOrders(tx, arrived));
  expect((await look(await rig.shopper("b"), "N1", "4321")).status).toBe("found");
  expect((await look(await rig.shopper("c"), "N1", "4321")).status).toBe("found");
  expect((await look(me, "N2", "4321")).status).toBe("locked");
});

test("no sequence of calls reads or changes another shopper's order", async () => {
  const owner = await rig.shopper("owner", { customerId: "c1" });
  const ids = [(await proposeOrderChange(rig.shop, owner, { orderNo: NO, kind: "expedite" })).proposal.id];
  const step = fc.record({
    call: fc.nat(3),
    orderNo: fc.constantFrom(NO, NO.toLowerCase(), `#${NO}`, "1001", "1002", "%", ""),
    digits: fc.constantFrom(undefined, "", "1234", "468", "****", "24680", "0000"),
    kind: fc.constantFrom("cancel", "expedite"),
    pick: fc.nat(),
  });
  let run = 0;
  const property = fc.asyncProperty(
    fc.constantFrom(null, "", "c2"),
    fc.array(step, { maxLength: 12 }),
    async (customerId, steps) => {
      const me = await rig.shopper(`s${run++}`, { customerId });
      rig.clock.now += 3_600_000;
      for (const { call, orderNo, digits, kind, pick } of steps) {
        const result = await [
          () => look(me, orderNo, digits),
          () => listOwnOrders(rig.shop, me),
          () => proposeOrderChange(rig.shop, me, { orderNo, kind }),
          () => fileRequest(rig.shop, me, ids[pick % ids.length], { reason: "拍错了" }),
        ][call]();
        if (result.proposal) ids.push(result.proposal.id);
        expect(JSON.stringify(result)).not.toMatch(/DG2026|"1002"/);
      }
      expect(await listOrderRequests(rig.db, NO)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 100 });
});
