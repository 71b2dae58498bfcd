import { describe, expect, onTestFinished, test } from "vitest";
import { nextDueAlert } from "@/db/chat/alerts";
import { listRuns } from "@/db/chat/sources";
import { alertText } from "@/lib/chat/alerts/send-alert";
import { beginRun } from "@/lib/importing/sources/runs";
import { dueRuns } from "@/lib/importing/sources/schedule";
import { takeWebhook } from "@/lib/importing/sources/webhook";
import { keptFields } from "@/lib/owner/console/sources";
import { PLATFORMS } from "../../../support/platforms/both";
import { MINUTE, openSource, testClock } from "../../../support/sources";

const DAY = 24 * 60 * MINUTE;

describe.each(Object.keys(PLATFORMS))("%s", (name) => {
  async function open(count = 10) {
    const clock = testClock();
    const platform = await PLATFORMS[name](clock.now);
    onTestFinished(platform.server.close);
    for (let id = 1; id <= count; id++) platform.put(id);
    clock.pass(60 * MINUTE);
    const shop = openSource(platform.source, platform.env, clock, {
      alerts: [{ type: "wecom", urlEnv: "ROBOT" }],
    });
    const deliver = ({ headers, body }) =>
      takeWebhook(shop.runtime, "s", new Headers(headers), Buffer.from(body));
    const alert = async () => {
      const due = await nextDueAlert(shop.db, "ROBOT", clock.now());
      return due && alertText(due.event, shop.shop.settings);
    };
    return Object.assign(shop, platform, { deliver, alert });
  }

  test("a test writes nothing; then all is pulled, then only changes, and once a day what is gone is delisted", async () => {
    const { sync, product, put, remove, clock } = await open(230);
    expect(await sync("test")).toMatchObject({ products: { created: 230 } });
    expect(await product("P1")).toBeUndefined();
    expect(await sync()).toMatchObject({ outcome: "done", products: { created: 230 } });

    clock.pass(30 * MINUTE);
    put(7, { price: "12.50" });
    put(8, { draft: true });
    put(300, { draft: true });
    clock.pass(30 * MINUTE);
    expect((await sync()).products).toMatchObject({ created: 0, updated: 1, unchanged: 0, delisted: 1 });
    expect(await product("P7")).toMatchObject({ priceCents: 1250, listed: true });
    expect(await product("P300")).toBeUndefined();

    remove(9);
    put(8);
    clock.pass(DAY);
    expect((await sync()).products).toMatchObject({ updated: 1, unchanged: 228, delisted: 1 });
    expect([(await product("P8")).listed, (await product("P9")).listed]).toEqual([true, false]);
  });

  test("a run with no change empties no cache, and such runs take one line of the history", async () => {
    const { sync, server, keepsCaches, put, db } = await open();
    server.putOrder({ id: 900 });
    await sync();
    for (const mode of ["changes", "full"])
      expect(await keepsCaches(async () => expect((await sync(mode)).outcome).toBe("unchanged"))).toBe(true);
    expect((await listRuns(db, "s")).map(({ outcome }) => outcome)).toEqual(["unchanged", "done"]);
    put(1, { price: "11.00" });
    expect(await keepsCaches(sync)).toBe(false);
  });

  test.each([1, 30, 120])("with %i products deleted during a pull, no other is missed", async (deleted) => {
    const { sync, server, remove, isLaterPage, product } = await open(320);
    let pages = 0;
    server.before = (asked) => {
      if (isLaterPage(asked) && ++pages === 2) for (let id = 1; id <= deleted; id++) remove(id);
    };
    await sync();
    for (let id = deleted + 1; id <= 320; id++) expect(await product(`P${id}`)).toBeDefined();
    expect((await sync("full", deleted)).products).toMatchObject({ created: 0, delisted: deleted });
  });

  test("throttling is waited out, and a passing fault tried again", async () => {
    const { sync, server, throttles, error, waits } = await open(120);
    const faults = [...throttles, ...throttles, undefined, "cut", undefined, error];
    server.before = () => faults.shift();
    expect(await sync()).toMatchObject({ outcome: "done", products: { created: 120 } });
    expect([faults.length, waits.length]).toEqual([0, throttles.length * 2 + 2]);
    expect(Math.max(...waits)).toBeGreaterThanOrEqual(1000);
  });

  test.each([
    ["cut", "中途断开"],
    ["login", "登录页"],
    ["throttle", "限制访问频率"],
  ])("a lasting fault (%s) halfway changes nothing, and the next run catches up", async (fault, cause) => {
    const { sync, server, put, isLaterPage, exported, product } = await open(150);
    await sync();
    const before = await exported("products");
    for (let id = 1; id <= 150; id++) put(id, { price: "20.00" });
    server.before = (asked) => (isLaterPage(asked) ? fault : undefined);
    expect(await sync()).toMatchObject({ outcome: "failed", message: expect.stringContaining(cause) });
    expect(await exported("products")).toBe(before);
    server.before = undefined;
    await sync();
    expect((await product("P1")).priceCents).toBe(2000);
  });

  test("a revoked key is named, tried again sooner than the schedule, and raises an alert the third time", async () => {
    const { sync, server, alert, clock, runtime, env, db } = await open();
    await sync();
    server.revoke();
    expect((await sync()).message).toContain("不接受");
    expect(await dueRuns(runtime)).toEqual([]);
    clock.pass(5 * MINUTE);
    expect(await dueRuns(runtime)).toEqual([{ source: "s", mode: "changes" }]);
    await sync();
    expect(await alert()).toBeUndefined();
    await sync();
    expect(await alert()).toMatch(/「s」同步出了问题.*\n原因：已连续 3 次失败.*不接受/);
    for (const secret of Object.values(env))
      expect(JSON.stringify(await listRuns(db, "s"))).not.toContain(secret);
  });

  test("delisting over a fifth waits for the owner, who agrees to that many and no more", async () => {
    const { sync, remove, put, product, alert, server } = await open();
    await sync();
    for (const id of [1, 2, 3]) remove(id);
    put(5, { price: "99.00" });
    server.putOrder({ id: 900 });
    expect(await sync("full")).toMatchObject({
      outcome: "held",
      delisting: { count: 3, of: 10 },
      orders: { created: 1 },
    });
    expect([(await product("P1")).listed, (await product("P5")).priceCents]).toEqual([true, 1000]);
    expect(await alert()).toContain("10 件在售商品里的 3 件");
    expect((await sync()).outcome).toBe("held");
    remove(4);
    expect((await sync("full", 3)).outcome).toBe("held");
    expect(await sync("full", 4)).toMatchObject({ outcome: "done", products: { delisted: 4, updated: 1 } });
  });

  test("an unreadable product and a shared code are reported, and stop or delist nothing", async () => {
    const { sync, put, remove, product, clock } = await open();
    await sync();
    clock.pass(DAY / 2);
    put(1, { price: "面议" });
    put(2, { price: "15.00" });
    put(11, { sku: "P3", price: "77.00" });
    const { problems, products } = await sync();
    expect(problems).toEqual([
      expect.stringMatching(/商品11.*P3.*商品3/),
      expect.stringMatching(/商品1.*价格.*面议/),
    ]);
    expect(products).toMatchObject({ updated: 1, delisted: 0 });
    expect(await product("P1")).toMatchObject({ listed: true, priceCents: 1000 });
    expect((await product("P3")).priceCents).toBe(1000);
    remove(3);
    await sync();
    expect(await product("P3")).toMatchObject({ listed: true, priceCents: 7700 });
  });

  test("a run that must skip much of the catalogue raises an alert", async () => {
    const { sync, put, alert } = await open();
    for (let id = 1; id <= 6; id++) put(id, { price: "面议" });
    expect((await sync()).products.created).toBe(4);
    expect(await alert()).toContain("6 条记录读不了");
  });

  test("the owner's own additions survive, and the source's fields are known", async () => {
    const { sync, load, product, exported, runtime } = await open();
    await load("products", "商品编码,商品名称,价格\nOWN,手工加的,5");
    expect((await sync()).warnings).toEqual([expect.stringContaining("另有 1 件")]);
    await load("products", "商品编码,价格,分类,产地,通用\nP1,3,茶具,宜兴,是");
    await load("devices", "机型\n甲");
    await load("fit", "商品编码,机型,适配\nP1,甲,适配");
    await load("knowledge", "标题,内容,商品编码\n保养,勿用洗洁精,P1");
    await sync("full");
    const kept = await product("P1");
    expect(kept).toMatchObject({
      priceCents: 1000,
      category: "茶具",
      attributes: { 产地: "宜兴" },
      universal: true,
    });
    expect((await exported("fit")) + (await exported("knowledge"))).toMatch(/P1,甲.*勿用洗洁精/s);
    expect((await product("OWN")).listed).toBe(true);
    const fields = await keptFields(runtime, "products", kept);
    expect([fields.价格, fields.分类, fields.通用]).toEqual(["s", undefined, undefined]);
  });

  test("a signed webhook has its record read again, so a late or repeated one does no harm", async () => {
    const { sync, put, remove, hook, deliver, product, runtime } = await open();
    await sync();
    put(1, { price: "11.00" });
    const [late, deletion] = [hook(1), hook(2, "deleted")];
    put(1, { price: "12.00" });
    expect(await deliver({ ...late, body: `${late.body} ` })).toBe(false);
    expect(await dueRuns(runtime)).toEqual([]);

    for (const delivery of [hook(1), late, late, deletion]) expect(await deliver(delivery)).toBe(true);
    expect(await dueRuns(runtime)).toEqual([{ source: "s", mode: "webhook" }]);
    expect((await sync("webhook")).products).toMatchObject({ updated: 1, unchanged: 1, delisted: 0 });
    expect((await product("P1")).priceCents).toBe(1200);
    expect(await dueRuns(runtime)).toEqual([]);
    remove(2);
    await deliver(deletion);
    expect((await sync("webhook")).products.delisted).toBe(1);
  });

  test("a source has one run at a time, and a silent run is given up", async () => {
    const { runtime, clock, db } = await open();
    const begin = () => beginRun(runtime, "s", { mode: "changes" });
    expect([!!(await begin()), !!(await begin())]).toEqual([true, false]);
    clock.pass(30 * MINUTE);
    await begin();
    expect((await listRuns(db, "s")).map(({ outcome }) => outcome)).toEqual(["running", "failed"]);
  });
});
