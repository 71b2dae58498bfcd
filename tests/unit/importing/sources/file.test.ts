import { once } from "node:events";
import { appendFileSync, rmSync, utimesSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseConfig } from "@/lib/config/parse-config";
import { dueRuns } from "@/lib/importing/sources/schedule";
import {
  addSource,
  changeSource,
  newSourceSchema,
  removeSource,
  sourceChangeSchema,
} from "@/lib/owner/console/sources";
import { MINUTE, openSource } from "../../../support/sources";

const goods = (count: number, price = 10) =>
  `商品编码,商品名称,价格\n${Array.from({ length: count }, (_, n) => `A${n + 1},茶杯${n + 1},${price}\n`).join("")}`;

async function serve(answer: RequestListener) {
  const site = { answer, seen: [], url: "" };
  const server = createServer((request, response) => {
    site.seen.push(request.headers);
    site.answer(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  site.url = `http://127.0.0.1:${server.address().port}/export`;
  return site;
}

const giving =
  (body: string, headers = {}, status = 200): RequestListener =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

async function openAddress(more = {}, body = goods(10)) {
  const site = await serve(giving(body));
  const source = { type: "file", kind: "products", url: site.url, headerEnv: "HEADER", ...more };
  return Object.assign(openSource(source, { HEADER: "X-Token: s3cret" }), { site });
}

test("a file is fetched on schedule with its header, and an unchanged one is not imported again", async () => {
  const { site, sync, keepsCaches, runtime, clock } = await openAddress({ everyMinutes: 60 });
  expect((await sync()).products.created).toBe(10);
  expect(site.seen[0]["x-token"]).toBe("s3cret");
  clock.pass(59 * MINUTE);
  expect(await dueRuns(runtime)).toEqual([]);
  clock.pass(MINUTE);
  expect(await dueRuns(runtime)).toHaveLength(1);

  site.answer = (request, response) =>
    request.headers["if-none-match"] === '"1"'
      ? response.writeHead(304).end()
      : giving(goods(10), { etag: '"1"' })(request, response);
  for (const _ of [1, 2])
    expect(
      await keepsCaches(async () => expect(await sync()).toMatchObject({ outcome: "unchanged", parts: [] })),
    ).toBe(true);
  expect(site.seen.at(-1)).toMatchObject({ "if-none-match": '"1"', "cache-control": "max-age=0" });
});

test.each<[string, RequestListener]>([
  ["空的", giving("")],
  ["没有商品", giving(goods(0))],
  ["登录页", giving("<!DOCTYPE html><html><form><input type=password></form></html>")],
  ["对应什么|无法导入", giving('{"error":"token expired"}')],
  ["401", giving(goods(10, 1), {}, 401)],
  ["500", giving(goods(10, 1), {}, 500)],
  ["100 MB", (_, response) => response.writeHead(200, { "content-length": 2e8 }).write("a")],
  [
    "中途断开",
    (_, response) =>
      response.writeHead(200, { "content-length": 9999 }).write(goods(10, 1), () => response.destroy()),
  ],
  ["中途断开", (_, response) => response.write(goods(10, 1), () => response.destroy())],
])("a bad download changes nothing, and says why: %s", async (cause, answer) => {
  const { site, sync, keepsCaches } = await openAddress({ wholeCatalog: true });
  await sync();
  site.answer = answer;
  expect(
    await keepsCaches(async () =>
      expect(await sync()).toMatchObject({ outcome: "failed", message: expect.stringMatching(cause) }),
    ),
  ).toBe(true);
});

test("a login page does not replace a help page", async () => {
  const page = (body: string) => `<html><head><title>保修</title></head><body>${body}</body></html>`;
  const { site, sync, exported } = await openAddress(
    { kind: "knowledge" },
    page("<p>整机保修两年，凭订单号送修即可。</p>"),
  );
  await sync();
  site.answer = giving(page('<p>请先登录后再查看这个页面的内容。</p><input type="password">'));
  expect((await sync()).outcome).toBe("failed");
  expect(await exported("knowledge")).toContain("保修两年");
});

test("the header does not follow a redirect to another site", async () => {
  const { site, sync } = await openAddress();
  const other = await serve(giving(goods(3)));
  site.answer = giving("", { location: other.url }, 302);
  expect((await sync()).products.created).toBe(3);
  expect(other.seen[0]).not.toHaveProperty("x-token");
});

test("a file that grows while it is served is not read", async () => {
  const handle = await openAddress();
  const fresh = (body: string) => giving(body, { "last-modified": new Date().toUTCString() });
  handle.site.answer = fresh(goods(5, 1299).slice(0, -3));
  handle.whileWaiting = () => {
    handle.site.answer = fresh(goods(10, 1299));
  };
  expect(await handle.sync()).toMatchObject({ outcome: "waiting", parts: [] });
  handle.clock.pass(MINUTE);
  expect(await dueRuns(handle.runtime)).toHaveLength(1);
  expect((await handle.sync()).products.created).toBe(10);
});

test("a faulty row stops no other, and delisting over a fifth waits, by absence or by a column", async () => {
  const { site, sync, product } = await openAddress({ wholeCatalog: true });
  await sync();
  site.answer = giving(goods(9, 20).replace("茶杯2,20", "茶杯2,面议"));
  expect(await sync()).toMatchObject({
    skipped: 1,
    problems: [expect.stringContaining("第 3 行")],
    products: { updated: 8, delisted: 1 },
  });
  expect(await product("A2")).toMatchObject({ listed: true, priceCents: 1000 });
  for (const body of [
    goods(6, 30),
    goods(9, 30).replace("价格", "价格,上架状态").replaceAll(",30", ",30,下架"),
  ]) {
    site.answer = giving(body);
    for (const _ of [1, 2]) expect((await sync()).outcome).toBe("held");
    expect(await product("A9")).toMatchObject({ listed: true, priceCents: 2000 });
  }
});

test("a product that comes back is listed again, unless the owner delisted it, and an empty cell spares the owner's attribute", async () => {
  const { site, sync, product, load } = await openAddress({ wholeCatalog: true });
  await sync();
  await load("products", "商品编码,上架状态,材质\nA1,下架,铝");
  site.answer = giving(goods(9));
  expect((await sync()).products.delisted).toBe(1);
  site.answer = giving(goods(10).replace("价格", "价格,材质").replaceAll(",10\n", ",10,\n"));
  await sync();
  expect([await product("A1"), await product("A10")]).toMatchObject([
    { listed: false, attributes: { 材质: "铝" } },
    { listed: true },
  ]);
});

test("a folder gives its newest finished file, read with the owner's saved mapping", async () => {
  const handle = openSource({ type: "file", kind: "products", path: "erp", nameContains: "Goods" });
  const { home, sync, load, product, keepsCaches } = handle;
  expect((await sync()).message).toContain("无法读取 erp");
  const table = (price: number) => `hh,mc,sj\nA1,茶杯,${price}\n`;
  home.write("erp/goods-1.csv", table(1));
  utimesSync(join(home.path, "erp/goods-1.csv"), 1000, 1000);
  home.write("erp/goods-2.csv", table(2));
  for (const name of ["orders.csv", "~$goods.xlsx", "goods-3.csv.part"]) home.write(`erp/${name}`, table(9));
  expect((await sync()).outcome).toBe("failed");
  await load("products", "商品名称,hh,sj\n茶杯,A1,5", { mapping: { hh: "商品编码", sj: "价格" } });
  home.write("erp/goods-2.csv", "商品名称,hh,sj\n茶杯,A1,12");

  handle.whileWaiting = () => appendFileSync(join(home.path, "erp/goods-2.csv"), "99\n");
  expect((await sync()).outcome).toBe("waiting");
  handle.whileWaiting = () => {};
  await sync();
  expect((await product("A1")).priceCents).toBe(129_900);
  expect(await keepsCaches(async () => expect((await sync()).parts).toEqual([]))).toBe(true);
  rmSync(join(home.path, "erp/goods-2.csv"));
  expect((await sync()).message).toContain("比上次读过的旧");
});

test.each([
  ["{type: ftp}", "woocommerce"],
  ["{type: file, kind: products}", "只填一个"],
  ["{type: file, kind: products, url: 'https://a:b@example.com/a.csv'}", "用户名和密码"],
  ["{type: shopify, baseUrl: 'https://example.com'}", "tokenEnv"],
  ["{type: woocommerce, baseUrl: 'https://example.com', keyEnv: ck-1, secretEnv: S}", "环境变量"],
])("config.yaml refuses the source %s", (source, cause) => {
  expect(parseConfig(`sources: {a: ${source}}`).problems[0].message).toContain(cause);
});

test("the console adds a source paused, keeps its secrets in .env, and removes them with it", async () => {
  const { runtime } = openSource({ type: "file", kind: "products", path: "erp", paused: true });
  const typed = {
    name: "主店",
    type: "shopify",
    everyMinutes: "15",
    place: "admin.shopify.com/store/my-tea/orders",
    tokenEnv: " shpat_1 ",
  };
  expect(addSource(runtime, newSourceSchema.parse(typed))).toBeUndefined();
  expect(addSource(runtime, newSourceSchema.parse(typed))).toContain("已经有");
  const current = () => [
    runtime.config.current().config.sources.主店,
    Object.values(runtime.config.current().env).sort(),
  ];
  expect(current()).toMatchObject([{ baseUrl: "https://my-tea.myshopify.com", paused: true }, ["shpat_1"]]);
  expect(await dueRuns(runtime)).toEqual([]);
  changeSource(
    runtime,
    current()[0],
    sourceChangeSchema.parse({ name: "主店", everyMinutes: "60", keyEnv: "id", secretEnv: "key" }),
  );
  expect(current()).toEqual([expect.not.objectContaining({ tokenEnv: expect.anything() }), ["id", "key"]]);
  await removeSource(runtime, "主店", current()[0]);
  expect(current()).toEqual([undefined, []]);
});
