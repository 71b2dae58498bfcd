import { setImmediate } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { createSlots } from "@/lib/models/slots";
import { createHold } from "../../support/model-server";
import { openModels, serveModel } from "../../support/models";
import { openRoutes } from "../../support/routes";
import { messageBody } from "../../support/shopper";

function openSlots(concurrency: number) {
  const slots = createSlots(concurrency, () => 0);
  const [started, dropped, releases] = [[], [], []];
  return {
    started,
    dropped,
    async ask(visitors: string[], address = "shared") {
      for (const visitor of visitors) {
        const work = () => new Promise((done) => started.push(visitor) && releases.push(() => done(true)));
        slots
          .run({ visitor, address }, work, new AbortController().signal, () => {})
          .then((ran) => ran || dropped.push(visitor));
      }
      await setImmediate();
    },
    async finish(count: number) {
      for (let done = 0; done < count; done++) await setImmediate(releases.shift()());
    },
  };
}

test("visitors take turns, whoever came first", async () => {
  const { ask, finish, started } = openSlots(1);
  await ask([..."aaaabbc"]);
  await finish(7);
  expect(started.join("")).toBe("abcabaa");
});

test("many visitors from one address do not keep another address waiting", async () => {
  const { ask, finish, started } = openSlots(2);
  await ask([..."abcdef"]);
  await ask(["z"], "other");
  await finish(7);
  expect(started.join("")).toBe("abzcdef");
});

test("a full queue drops a call of whoever has most in it", async () => {
  const { ask, finish, started, dropped } = openSlots(1);
  await ask([..."a".repeat(33), "b"]);
  await finish(33);
  expect([dropped, started[1]]).toEqual([["a"], "b"]);
});

test("a shopper is answered while another has a message waiting in each of many conversations", async () => {
  const { held, release } = createHold();
  const server = await serveModel(({ user }) => ({
    text: "您好。",
    hold: user.includes("慢慢想") ? held : undefined,
  }));
  const rig = openRoutes({ models: { a: server.ollamaConfig } });
  const greedy = await rig.shopper();
  const replies = [];
  for (let index = 0; index < 6; index++)
    replies.push(await greedy.request("POST", "/api/chat", messageBody(`c${index}`, "慢慢想")));
  await vi.waitUntil(() => server.requests.length > 0, 30_000);
  expect((await (await rig.shopper({ conversationId: "other" })).ask("在吗")).metadata.author).toBe("ai");
  expect(server.requests).toHaveLength(2);
  release();
  await Promise.all(replies.map((reply) => reply.text()));
});

test("calls that overflow a shared window together are asked again one at a time, and whole", async () => {
  const [together, later] = [createHold(), createHold()];
  const server = await serveModel(async ({ index }) => {
    if (index >= 3) return { text: "好。", hold: index === 6 ? later.held : undefined };
    if (index === 2) together.release();
    await together.held;
    return { http: { status: 500, body: { error: { message: "Context size has been exceeded." } } } };
  });
  const { ask, profiles, runtime } = openModels({ models: { a: { ...server.config, preset: "llama.cpp" } } });
  const [{ inputLimit }] = profiles();
  const replies = await Promise.all([..."abc"].map((visitorId) => ask({ visitorId })));
  expect(replies.map(({ shown }) => shown)).toEqual(["好。", "好。", "好。"]);
  expect(profiles()[0].inputLimit).toBe(inputLimit);
  const next = Promise.all([..."ab"].map((visitorId) => ask({ visitorId })));
  await expect.poll(() => runtime.models.queued(runtime.config.current()), { timeout: 10_000 }).toBe(1);
  later.release();
  expect((await next).map(({ events }) => events[0].type).sort()).toEqual(["queued", "start"]);
});
