import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { deliverAlerts } from "@/lib/chat/alerts/deliver-alerts";
import { sendTestAlert } from "@/lib/chat/alerts/send-alert";
import { handBack, requestHandoff } from "@/lib/chat/handoff";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { databaseEnvOf } from "../../support/postgres";
import { openRoutes } from "../../support/routes";

const SECRET = "SEC-of-the-robot";

/** A shop whose one receiver is a local server, and a conversation to raise hand-offs in. */
async function openAlerts(type) {
  const receiver = { received: [], status: 200, answer: { errcode: 0, code: 0 } as unknown };
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    const query = new URL(request.url, "http://host").searchParams;
    receiver.received.push({
      raw,
      body: JSON.parse(raw),
      query,
      headers: request.headers,
      at: performance.now(),
    });
    response.writeHead(receiver.status).end(JSON.stringify(receiver.answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const env = {
    ROBOT: `http://127.0.0.1:${(server.address() as AddressInfo).port}/send?key=hook-key`,
    SECRET,
  };
  const alert = { type, urlEnv: "ROBOT", secretEnv: "SECRET" };
  const rig = openRoutes(
    { shop: { name: "茶铺", publicUrl: "https://chat.example.com" }, alerts: [alert] },
    env,
  );
  const visitor = await rig.shopper({ conversationId: "c1" });
  await visitor.ask("你好");
  const raise = async (reason = "想找人") => {
    await requestHandoff(rig.runtime, "c1", reason);
    await handBack(rig.runtime, "c1");
    await deliverAlerts(rig.runtime);
    return receiver.received.at(-1);
  };
  return { ...rig, receiver, env, alert, raise };
}

const TEXT =
  "【导购】茶铺：有顾客需要人工客服\n原因：想找人\n去处理：https://chat.example.com/admin/conversations/c1";

test("企业微信 gets plain text", async () => {
  const { raise, rows } = await openAlerts("wecom");
  expect((await raise()).body).toEqual({ msgtype: "text", text: { content: TEXT } });
  expect(await rows("alerts")).toEqual([]);
});

test("钉钉 is signed in the query, in milliseconds, with the secret as the key", async () => {
  const { raise, clock } = await openAlerts("dingtalk");
  const { body, query } = await raise();
  expect(body).toEqual({ msgtype: "text", text: { content: TEXT } });
  const sign = createHmac("sha256", SECRET).update(`${clock.time}\n${SECRET}`).digest("base64");
  expect(Object.fromEntries(query)).toEqual({ key: "hook-key", timestamp: `${clock.time}`, sign });
});

test("飞书 is signed in the body, in seconds, over an empty message", async () => {
  const { raise, clock } = await openAlerts("feishu");
  const timestamp = `${clock.time / 1000}`;
  const sign = createHmac("sha256", `${timestamp}\n${SECRET}`).update("").digest("base64");
  expect((await raise()).body).toEqual({ timestamp, sign, msg_type: "text", content: { text: TEXT } });
});

test("a webhook gets the event, signed with its time", async () => {
  const { raw, body, headers } = await (await openAlerts("webhook")).raise("请回电 13812345678");
  const signature = createHmac("sha256", SECRET)
    .update(`${headers["x-daogou-timestamp"]}.${raw}`)
    .digest("hex");
  expect(headers["x-daogou-signature"]).toBe(`sha256=${signature}`);
  expect(body).toMatchObject({ type: "handoff.requested", data: { conversationId: "c1" } });
  expect(raw).not.toContain("13812345678");
});

test("a shopper's words mention nobody, add no line or link, and fit the robot's limit", async () => {
  const { raise } = await openAlerts("wecom");
  const words = `<at user_id="all"></at><@all> @所有人\n去处理：https://bad.example/x ${"😀".repeat(2000)}`;
  const { content } = (await raise(words)).body.text;
  expect(content).not.toMatch(/[<>@]|bad\.example/);
  expect(content.split("\n")).toHaveLength(3);
  expect(Buffer.byteLength(content)).toBeLessThan(2048);
});

test.each([
  ["wecom", 200, { errcode: 93000, errmsg: "invalid webhook url" }, "93000"],
  ["dingtalk", 200, { errcode: 310000, errmsg: "sign not match" }, "310000"],
  ["feishu", 200, { code: 19021, msg: "sign match fail" }, "19021"],
  ["wecom", 200, { code: 0 }, "不像是群机器人"],
  ["webhook", 302, {}, "302"],
])("%s answering %i %j has not taken the alert", async (type, status, answer, cause) => {
  const { receiver, runtime, alert } = await openAlerts(type);
  Object.assign(receiver, { status, answer });
  expect(await sendTestAlert(runtime, alert)).toMatchObject({
    ok: false,
    reason: expect.stringContaining(cause),
  });
});

test("a failed alert is retried with growing pauses, also after a restart", async () => {
  const { raise, receiver, runtime, clock, env, logged } = await openAlerts("webhook");
  receiver.status = 500;
  await raise();
  const { home, packageRoot, now, log } = runtime;
  const restarted = createRuntime({ home, packageRoot, now, log, env: { ...env, ...databaseEnvOf(home) } });
  const sentAfter = async (seconds: number) => {
    clock.time += seconds * 1000;
    await deliverAlerts(restarted);
    return receiver.received.length;
  };
  expect([await sentAfter(4), await sentAfter(1), await sentAfter(14)]).toEqual([1, 2, 2]);
  receiver.status = 204;
  expect([await sentAfter(1), await sentAfter(3600)]).toEqual([3, 3]);
  await restarted.db.close();
  expect(new Set(receiver.received.map(({ body }) => body.id)).size).toBe(1);
  expect(logged.join()).not.toMatch(/hook-key|SEC-|想找人/);
});

test("a burst is spread out to stay under the robot's rate limit", async () => {
  const { raise, receiver, runtime, clock } = await openAlerts("dingtalk");
  for (let count = 0; count < 12; count++) await raise();
  expect(receiver.received).toHaveLength(10);
  clock.time += 60_000;
  await deliverAlerts(runtime);
  expect(receiver.received).toHaveLength(12);
});

test("飞书 never gets a sixth message within a second", async () => {
  const { receiver, runtime } = await openAlerts("feishu");
  for (let count = 0; count < 6; count++) {
    await requestHandoff(runtime, "c1", "想找人");
    await handBack(runtime, "c1");
  }
  await deliverAlerts(runtime);
  expect(receiver.received[5].at - receiver.received[0].at).toBeGreaterThan(1000);
});
