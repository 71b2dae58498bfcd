import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { OPERATIONS } from "@/lib/server/http/openapi";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import { openShopper, refusalOf } from "../support/shopper";

const home = makeHome();
let server: Awaited<ReturnType<typeof startDaogou>>;
let key: string;
beforeAll(async () => {
  server = await startDaogou(home.path);
  key = (await runDaogou(home.path, ["keys", "create", "ERP"])).stdout.trim();
});
afterAll(async () => {
  await server.stop();
  home.remove();
});

const post = (kind: string, body: unknown, token = key) =>
  fetch(`${server.url}/api/sync/${kind}`, {
    method: "POST",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: JSON.stringify(body),
  });
const sync = async (kind: string, body: unknown) => (await post(kind, body)).json();
const found = async (q: string) => (await (await fetch(`${server.url}/api/products?q=${q}`)).json()).products;

test("without a valid key nothing is read or written", async () => {
  const { token } = await openShopper(server.url);
  for (const other of ["", "dg_wrong", token])
    expect(await refusalOf(post("products", {}, other))).toBe("401 invalid_key");
});

test("products, stock and fit are upserted by key and deleted, and show in the next answer", async () => {
  expect(
    await sync("products", { upsert: [{ sku: "N1", title: "防雨罩", priceCents: 4900, stock: 3 }] }),
  ).toMatchObject({ created: 1 });
  expect(await sync("stock", { upsert: [{ sku: "N1", stock: 0 }] })).toMatchObject({ updated: 1 });
  expect(await found("防雨罩")).toMatchObject([{ sku: "N1", priceCents: 4900, inStock: false }]);
  await sync("stock", { delete: ["N1"] });
  expect(await found("防雨罩")).toMatchObject([{ inStock: true }]);

  const verdict = async () =>
    (await (await openShopper(server.url)).ask("防雨罩能用在FX3上吗")).data("fit").verdict;
  await sync("fit", { upsert: [{ sku: "N1", device: "FX3", verdict: "no" }] });
  expect(await verdict()).toBe("no");
  expect(await sync("fit", { delete: [{ sku: "N1", device: "索尼 FX3" }] })).toMatchObject({ deleted: 1 });
  expect(await verdict()).toBe("unknown");
  expect(await sync("products", { delete: ["N1", "absent"] })).toMatchObject({ deleted: 1 });
  expect(await found("防雨罩")).toEqual([]);
});

test("an order's shipping events reach its card", async () => {
  const orderNo = "90000000000000000001";
  await sync("orders", {
    upsert: [{ orderNo, state: "paid", phone: "1******4321", items: [{ sku: "YL-CG102" }] }],
  });
  await sync("orders", {
    upsert: [{ orderNo, state: "shipped", events: [{ at: "2026-01-02T02:00:00Z", text: "已揽收" }] }],
  });
  const shopper = await openShopper(server.url);
  expect((await shopper.ask(`查询订单 ${orderNo}，手机尾号 4321`)).data("order")).toMatchObject({
    status: "已发货",
    timeline: [{ time: "2026-01-02 10:00", text: "已揽收" }],
  });
  expect(await sync("orders", { delete: [orderNo] })).toMatchObject({ deleted: 1 });
});

test("one bad record keeps the whole batch out, and the error names it", async () => {
  const good = { sku: "N2", title: "镜头布", priceCents: 900 };
  for (const bad of [
    { sku: "N3" },
    { ...good, sku: "N3", priceCents: 9.9 },
    { ...good, sku: "N3", url: "javascript:alert(1)" },
  ]) {
    expect((await sync("products", { upsert: [good, bad], delete: ["YL-CG102"] })).error.message).toContain(
      "upsert.1",
    );
  }
  expect(await found("N2")).toEqual([]);
  expect(await found("YL-CG102")).not.toEqual([]);
});

test("the OpenAPI document covers every public route, and real answers match it", async () => {
  const { paths, webhooks } = await (await fetch(`${server.url}/api/openapi.json`)).json();
  const api = join(packageRoot, "app/api");
  const files = readdirSync(api, { recursive: true, encoding: "utf8" }).filter(
    (file) => /route\.ts$/.test(file) && !/^(demo|mcp|openapi|wechat-qr)/.test(file),
  );
  for (const file of files) {
    const path = `/api/${file
      .replaceAll("\\", "/")
      .replace("/route.ts", "")
      .replace("[kind]", "orders")
      .replace(/\[(\w+)\]/g, "{$1}")}`;
    const methods = [
      ...readFileSync(join(api, file), "utf8").matchAll(/export const (GET|POST|PATCH|DELETE)/g),
    ].map(([, method]) => method.toLowerCase());
    expect([path, Object.keys(paths[path] ?? {}).sort()]).toEqual([path, methods.sort()]);
  }
  expect(
    paths["/api/sync/orders"].post.requestBody.content["application/json"].schema.properties.upsert.items
      .properties,
  ).toHaveProperty("events");
  expect(Object.keys(webhooks)).toEqual(["handoff.requested", "request.filed", "source.stalled"]);

  const shopper = await openShopper(server.url);
  await shopper.ask("我的A7M4想配个兔笼");
  await shopper.ask("转人工");
  for (const [route, { gives, auth }] of Object.entries(OPERATIONS)) {
    if (!route.startsWith("GET") || typeof gives !== "object" || auth === "apiKey") continue;
    const response = await shopper.request("GET", route.slice(4).replace("{id}", shopper.conversationId));
    expect(gives.safeParse(await response.json()).error).toBeUndefined();
  }
  const requests = await fetch(`${server.url}/api/requests`, { headers: { authorization: `Bearer ${key}` } });
  expect(OPERATIONS["GET /api/requests"].gives.safeParse(await requests.json()).error).toBeUndefined();
});

test("knowledge is upserted and deleted by title and scope, apart from a policy of the same title", async () => {
  await sync("products", { upsert: [{ sku: "K1", title: "防潮箱", priceCents: 9900 }] });
  await sync("policies", { upsert: [{ question: "保养", answer: "请保持干燥。" }] });
  const key = { title: "保养", skus: ["K1"] };
  const entry = { ...key, content: "每月换一次干燥剂。", endsAt: "2099-01-01T00:00:00+08:00" };
  expect(await sync("knowledge", { upsert: [entry] })).toMatchObject({ created: 1 });
  expect((await post("knowledge", { upsert: [{ ...entry, skus: ["NONE"] }] })).ok).toBe(false);
  const exported = async () => (await runDaogou(home.path, ["export", "knowledge"])).stdout;
  expect(await exported()).toContain("保养,每月换一次干燥剂。,K1,,,2099-01-01 00:00:00");
  expect(await sync("knowledge", { delete: [key] })).toMatchObject({ deleted: 1 });
  expect(await exported()).toMatch(/^(?!.*干燥剂).*请保持干燥/s);
});
