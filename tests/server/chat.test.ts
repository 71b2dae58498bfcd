import { once } from "node:events";
import { request } from "node:http";
import { DefaultChatTransport, readUIMessageStream, type UIMessage, validateUIMessages } from "ai";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { createHold, startModelServer } from "../support/model-server";
import { createOwner } from "../support/owner";
import { followReply, openShopper, refusalOf } from "../support/shopper";

const QUESTION = "我的A7M4想配个兔笼，预算500以内";
const model = await startModelServer();
const config = { models: { scripted: model.config }, thinking: "show" as const };
const home = makeHome(config);
let server: Awaited<ReturnType<typeof startDaogou>>;

beforeAll(async () => {
  server = await startDaogou(home.path);
});
afterAll(async () => {
  await server.stop();
  await model.close();
  home.remove();
});

async function lastOf(stream) {
  let message: UIMessage;
  for await (message of readUIMessageStream({ stream, terminateOnError: true }));
  return message;
}

test("the ai package's own client reads a reply, its resumption and its replay as the stored message", async () => {
  const { held, release } = createHold();
  model.script = () => ({ thinking: "先看看有哪些。", text: ["这几款都不错，", held, "您看看卡片。"] });
  const shopper = await openShopper(server.url);
  const chatId = shopper.conversationId;
  const transport = new DefaultChatTransport({
    api: `${server.url}/api/chat`,
    headers: { authorization: `Bearer ${shopper.token}` },
    prepareSendMessagesRequest: ({ id, messages }) => ({ body: { id, message: messages.at(-1) } }),
  });
  const messages: UIMessage[] = [{ id: "m1", role: "user", parts: [{ type: "text", text: QUESTION }] }];
  const send = () =>
    transport.sendMessages({
      chatId,
      messages,
      trigger: "submit-message",
      messageId: undefined,
      abortSignal: undefined,
    });

  expect(await transport.reconnectToStream({ chatId })).toBeNull();
  const streams = [await send(), await transport.reconnectToStream({ chatId })];
  release();
  const read = [...(await Promise.all(streams.map(lastOf))), await lastOf(await send())];

  const stored = (await shopper.transcript()).messages;
  expect(stored[1].parts.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["data-products", "reasoning", "text"]),
  );
  for (const message of read) expect(message).toMatchObject(stored[1]);
  expect(await validateUIMessages({ messages: stored })).toHaveLength(2);
  expect(model.requests).toHaveLength(1);
});

test("status and cards arrive before the model has said anything, and Stop hangs up on it", async () => {
  const asked = createHold();
  model.script = () => {
    asked.release();
    return { hold: createHold().held };
  };
  const shopper = await openShopper(server.url);
  const response = await shopper.post(QUESTION);
  expect(response.headers.get("x-accel-buffering")).toBe("no");
  const reply = await followReply(response).until("data-products");
  expect(reply.data("status")).toBeDefined();
  await asked.held;
  await shopper.stop();
  expect((await reply.end()).metadata.status).toBe("stopped");
  expect(await model.requests.at(-1).abandoned).toBe(true);
});

test("a model that is down gives a basic-mode answer, and the log holds no message", async () => {
  home.configure({ models: { down: { ...model.config, model: "down" } } });
  model.script = () => ({ http: { status: 500, body: { error: { message: `cannot answer ${QUESTION}` } } } });
  const shopper = await openShopper(server.url);
  const reply = await shopper.ask(QUESTION);
  expect(reply.metadata).toMatchObject({ author: "basic", status: "complete" });
  expect(reply.data("products").products.length).toBeGreaterThan(0);
  for (const secret of ["兔笼", shopper.token]) expect(server.output.stderr).not.toContain(secret);
  for (const line of server.output.stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("msg");
});

test.each(["%E0%A4%A", "%00", "%ED%A0%80", "a%2Fb", "x".repeat(5000)])(
  "the odd id %# gets a 4xx with a code",
  async (id) => {
    const shopper = await openShopper(server.url);
    expect(await refusalOf(shopper.request("GET", `/api/chat/${id}`))).toMatch(
      /^40[04] (invalid_request|not_found)$/,
    );
  },
);

test.each([{}, { "content-length": "100000000" }])(
  "an upload with headers %j is refused before its end",
  async (headers) => {
    const upload = request(`${server.url}/api/visitors`, { method: "POST", headers }).on("error", () => {});
    upload.write(" ".repeat(70_000));
    const [response] = await once(upload, "response");
    expect(response.statusCode).toBe(413);
    upload.destroy();
  },
);

test("a client cannot choose its own address", async () => {
  home.configure({ limits: { requestsPerMinute: 1 } });
  const from = (address) =>
    fetch(`${server.url}/api/products?q=x`, {
      headers: { "x-forwarded-for": address, "x-daogou-socket-address": address },
    });
  await from("192.0.2.1");
  expect(await refusalOf(from("192.0.2.2"))).toBe("429 rate_limited");
  expect((await fetch(`${server.url}/products`)).status).toBe(429);
  const overview = await fetch(`${server.url}/admin`, { headers: { cookie: await createOwner(server) } });
  expect(await overview.text()).toMatch(/经过了反向代理.*请求太频繁/s);
  home.configure({ limits: { requestsPerMinute: 1 }, trustProxy: true });
  expect((await from("192.0.2.3")).status).toBe(200);
});
