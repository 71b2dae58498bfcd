import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { onPostgres } from "../support/postgres";

const home = makeHome();
let server: Awaited<ReturnType<typeof startDaogou>>;
beforeAll(async () => {
  server = await startDaogou(home.path);
});
afterAll(async () => {
  await server.stop();
  home.remove();
});

async function connect(key?: string) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: key ? { authorization: `Bearer ${key}` } : {} };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", server.url), { requestInit }));
  return {
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input }),
  };
}

test("the official client lists and calls the catalogue, fit, kit and policy tools", async () => {
  const { names, call } = await connect();
  expect(await names()).toEqual([
    "search_products",
    "get_product",
    "search_policies",
    "check_fit",
    "compare_products",
    "build_kit",
    "quote",
  ]);
  const calls = [
    ["search_products", { query: "A7M4 兔笼", maxPrice: 250 }, "YL-CG102"],
    ["get_product", { sku: "[yl－cg102]" }, "¥189"],
    ["check_fit", { sku: "YL-CG102", device: "ILCE-7M4" }, '"verdict":"fits"'],
    ["compare_products", { skus: ["YL-CG102", "YL-CG105"] }, "differences"],
    ["build_kit", { device: "A7M4", purpose: "手持", budget: 1000 }, "totalCents"],
    ["quote", { skus: ["YL-CG102", "YL-CG102"] }, "¥378"],
    ["search_policies", { query: "包邮吗" }, "满99元"],
  ] as const;
  for (const [name, input, expected] of calls)
    expect((await call(name, input)).content[0].text).toContain(expected);
  expect((await call("search_products", { query: 5 })).isError).toBe(true);
});

test("orders need a key, which is stored hashed and can be revoked", async () => {
  const input = { orderNo: "860241730015", phoneLast4: "2468" };
  expect((await (await connect()).call("get_order", input)).isError).toBe(true);

  const key = (await runDaogou(home.path, ["keys", "create", "ERP"])).stdout.trim();
  const keyed = await connect(key);
  const { text } = (await keyed.call("get_order", { orderNo: input.orderNo })).content[0];
  expect(text).toContain("已发货");
  expect(text).not.toMatch(/张示例|13800002468/);
  for (const name of onPostgres ? [] : ["chat.db", "chat.db-wal"])
    expect(readFileSync(join(home.path, name)).includes(key)).toBe(false);

  const [id] = (await runDaogou(home.path, ["keys", "list"])).stdout.split(" ");
  await runDaogou(home.path, ["keys", "revoke", id]);
  await expect(keyed.names()).rejects.toThrow("invalid_key");
});

test("toolsets, origins and limits hold as they do for the chat, and refusals are JSON-RPC", async () => {
  home.configure({ toolsets: ["policies"] });
  expect(await (await connect()).names()).toEqual(["search_policies"]);
  const post = async (body?: string, headers = {}, method = "POST") => {
    const response = await fetch(`${server.url}/api/mcp`, { method, body, headers });
    const { jsonrpc, id, error } = await response.json();
    expect([jsonrpc, id, response.headers.has("retry-after")]).toEqual([
      "2.0",
      null,
      response.status === 429,
    ]);
    return `${response.status} ${error.code} ${error.data?.code}`;
  };
  expect(await post("{}", { origin: "https://other.example" })).toBe("403 -32000 origin_not_allowed");
  expect(await post("{")).toBe("400 -32700 invalid_json");
  expect(await post("[{},{}]")).toBe("400 -32600 invalid_request");
  expect(await post(" ".repeat(70_000))).toBe("413 -32000 body_too_large");
  expect(await post(undefined, {}, "GET")).toBe("405 -32000 method_not_allowed");
  home.configure({ limits: { requestsPerMinute: 1 } });
  await post("{}");
  expect(await post("{}")).toBe("429 -32000 rate_limited");
});
