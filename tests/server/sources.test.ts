import { describe, type onTestFinished, test } from "vitest";
import { launch, runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { PLATFORMS } from "../support/platforms/both";

describe.concurrent.each(Object.keys(PLATFORMS))("%s", (name) => {
  async function open(count: number, finished: typeof onTestFinished) {
    const platform = await PLATFORMS[name]();
    finished(platform.server.close);
    for (let id = 1; id <= count; id++) platform.put(id);
    platform.server.putOrder({ id: 9000 });
    const newHome = () => {
      const home = makeHome({ sources: { 主店: platform.source } });
      finished(home.remove);
      return home.path;
    };
    return { ...platform, newHome };
  }

  test("a run that is killed, in its pull or between its writes, and repeated gives the data of a clean run", async ({
    expect,
    onTestFinished,
  }) => {
    const { server, env, newHome, isLaterPage } = await open(250, onTestFinished);
    const [clean, killed] = [newHome(), newHome()];
    const first = await runDaogou(clean, ["sync", "--json"], env);
    expect([first.code, JSON.parse(first.stdout)]).toMatchObject([
      0,
      { sources: [{ name: "主店", outcome: "done", changes: { products: { created: 250 } } }] },
    ]);

    for (const isTime of [isLaterPage, (asked) => /orders/.test(asked.pathname ?? asked.query)]) {
      const { child, closed } = launch(killed, ["sync"], env);
      server.before = (asked) => (isTime(asked) && child.kill("SIGKILL") ? "hang" : undefined);
      expect(await closed).toEqual([null, "SIGKILL"]);
    }
    server.before = undefined;
    expect((await runDaogou(killed, ["sync", "主店"], env)).stdout).toContain("订单：新增 1 条");
    for (const kind of ["products", "orders"]) {
      const [a, b] = await Promise.all([clean, killed].map((home) => runDaogou(home, ["export", kind])));
      expect(b.stdout).toBe(a.stdout);
    }

    server.revoke();
    expect(await runDaogou(clean, ["sync"], env)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("不接受"),
    });
  }, 90_000);

  test("the server pulls by itself, and a signed webhook brings a change in", async ({
    expect,
    onTestFinished,
  }) => {
    const { env, newHome, put, hook } = await open(3, onTestFinished);
    const daogou = await startDaogou(newHome(), env);
    onTestFinished(() => daogou.stop());
    const price = async () =>
      (await (await fetch(`${daogou.url}/api/products?q=商品2`)).json()).products.find(
        ({ sku }) => sku === "P2",
      )?.priceCents;
    await expect.poll(price, { timeout: 40_000, interval: 300 }).toBe(1000);

    put(2, { price: "12.00" });
    const deliver = async (source: string, delivery) =>
      (await fetch(`${daogou.url}/api/sources/${source}/webhook`, { method: "POST", ...delivery })).status;
    expect([
      await deliver("主店", { ...hook(2), body: "{}" }),
      await deliver("other", hook(2)),
      await deliver("主店", hook(2)),
    ]).toEqual([401, 401, 200]);
    await expect.poll(price, { timeout: 40_000, interval: 300 }).toBe(1200);
  }, 90_000);
});
