import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { openApiDocument } from "@/lib/server/http/openapi";
import { badText, nearlyValid, SHOP_TALK, sized } from "../../support/bad-input";
import { runDaogou, startDaogou } from "../../support/daogou";
import { makeHome } from "../../support/home";
import { openShopper } from "../../support/shopper";
import { NO_LIMITS } from "./served-shop";

const home = makeHome({ limits: NO_LIMITS });
const server = await startDaogou(home.path);
afterAll(() => server.stop().then(home.remove));
const key = (await runDaogou(home.path, ["keys", "create", "test"])).stdout.trim();
const shopper = await openShopper(server.url);

const text = badText(SHOP_TALK, 1000);
const segment = fc.oneof(
  text.map((words) => encodeURIComponent(words.toWellFormed())),
  fc.constantFrom("%", "%25", "%25E0", "%ED%A0%80", "YL-CG102", "兔笼", "索尼 A7M4", "__proto__"),
);
const oddHeaders = fc.dictionary(
  fc.constantFrom(
    ..."origin authorization cookie content-type accept accept-encoding if-none-match range".split(" "),
    ..."x-forwarded-for x-forwarded-host x-forwarded-proto mcp-protocol-version".split(" "),
  ),
  fc.oneof(fc.string(), fc.constantFrom("null", "*", "multipart/form-data", "Bearer a.b.c", "%")),
  { maxKeys: 1 },
);
const bodyNear = (value: fc.Arbitrary<unknown>) =>
  fc.oneof(
    { weight: 9, arbitrary: value.map((one) => JSON.stringify(one)) },
    { weight: 1, arbitrary: fc.oneof(fc.uint8Array(), fc.constant("[".repeat(50_000))) },
  );
const queryOf = (values: object) =>
  new URLSearchParams(
    Object.entries(values).map(([name, value]) => [name, `${JSON.stringify(value)}`.replace(/^"|"$/g, "")]),
  );

/** Every request is answered to its end, without a server error in the answer or in the log. */
async function expectNoFault(requests: fc.Arbitrary<object>, token = "", runs = sized(15, 300)) {
  const property = fc.asyncProperty(requests, oddHeaders, async ({ method, path, body }, odd) => {
    const logged = server.output.stderr.length;
    const usual = { accept: "application/json, text/event-stream", "content-type": "application/json" };
    const response = await fetch(server.url + path, {
      method,
      body,
      headers: { ...usual, ...(token && { authorization: `Bearer ${token}` }), ...odd },
      redirect: "manual",
      signal: AbortSignal.timeout(30_000),
    });
    // The stream of news has no end, so it is left after its first event.
    const news = response.ok && path.includes("/news?") && response.body.getReader();
    await (news ? news.read().then(() => news.cancel()) : response.text());
    expect(response.status).toBeLessThan(500);
    expect(server.output.stderr.slice(logged)).not.toContain('"level":50');
  });
  await fc.assert(property, { seed: 8, numRuns: runs });
}

const operations = Object.entries(openApiDocument().paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    path,
  })),
);

test.each(operations.map((one) => [one.method, one.path, one]))(
  "%s %s",
  async (_method, _path, { method, path, parameters, requestBody, security }) => {
    await shopper.ask("你好");
    const inQuery = parameters.filter((one) => one.in === "query").map(({ name, schema }) => [name, schema]);
    const requests = fc.record({
      method: fc.constant(method),
      path: fc
        .tuple(
          fc.oneof(fc.constant(shopper.conversationId), segment),
          segment,
          nearlyValid({ properties: Object.fromEntries(inQuery) }, text),
        )
        .map(
          ([id, other, query]) =>
            `${path.replace("{id}", id).replace(/\{\w+\}/, other)}?${queryOf(query ?? {})}`,
        ),
      body: requestBody
        ? bodyNear(nearlyValid(requestBody.content["application/json"]?.schema ?? {}, text))
        : fc.constant(undefined),
    });
    await expectNoFault(requests, security[0]?.apiKey ? key : shopper.token);
  },
);

test("POST /api/mcp, with every tool", async () => {
  const call = (method: string, params?: unknown) => ({ jsonrpc: "2.0", id: 1, method, params });
  const listing = await fetch(`${server.url}/api/mcp`, {
    method: "POST",
    headers: {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      authorization: `Bearer ${key}`,
    },
    body: JSON.stringify(call("tools/list")),
  });
  const calls = (await listing.json()).result.tools.map(({ name, inputSchema }) =>
    nearlyValid(inputSchema, text).map((input) => call("tools/call", { name, arguments: input })),
  );
  const odd = fc
    .tuple(fc.constantFrom("initialize", "ping", "tools/call", "notifications/cancelled", ""), fc.jsonValue())
    .map(([method, params]) => call(method, params));
  const one = fc.oneof(...calls, odd, fc.jsonValue());
  const body = bodyNear(fc.oneof(one, one, fc.array(one, { maxLength: 3 })));
  await expectNoFault(
    fc.record({ method: fc.constant("POST"), path: fc.constant("/api/mcp"), body }),
    key,
    sized(60, 1500),
  );
});

// After the sync routes, so these pages also show whatever odd records those took in.
test.each([
  ..."/ /search /products /products/* /category /category/* /devices /devices/* /account /cart /help".split(
    " ",
  ),
  ..."/* /chat /widget.js /widget/* /api/* /api/demo/identity /api/openapi.json".split(" "),
])("any method on %s", (page) => {
  const query = fc.dictionary(
    fc.constantFrom(..."q page sort device category sale purpose sku url v".split(" ")),
    text,
  );
  const path = fc
    .tuple(segment, query)
    .map(([name, values]) => `${page.replace("*", name)}?${queryOf(values)}`);
  const body = bodyNear(nearlyValid({ properties: { customerId: {} } }, text));
  const reads = fc.record({ method: fc.constantFrom("GET", "GET", "HEAD"), path });
  const writes = fc.record({
    method: fc.constantFrom("POST", "POST", "PUT", "DELETE", "OPTIONS"),
    path,
    body,
  });
  return expectNoFault(fc.oneof(reads, writes), "", sized(8, 150));
});
