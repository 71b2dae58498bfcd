import { describe, expect, onTestFinished, test } from "vitest";
import { insertMessage } from "@/db/chat/messages";
import { sendStaffReply } from "@/lib/chat/handoff";
import { pushNews } from "@/lib/chat/news";
import { askInPlayground } from "@/lib/owner/evaluation/playground";
import { answerPeer } from "@/lib/server/answer-peer";
import { openDemoRuntime } from "../../support/demo";
import { createHold } from "../../support/model-server";
import { databaseEnvOf, onPostgres } from "../../support/postgres";
import { openRoutes } from "../../support/routes";
import { openTestRuntime } from "../../support/runtime";
import { followReply } from "../../support/shopper";

async function openPair() {
  const first = await openDemoRuntime();
  const second = openTestRuntime({}, { env: databaseEnvOf(first.home.path) });
  for (const { close } of [first, second]) onTestFinished(close);
  await second.db.engine.ready();
  return [first, second];
}

describe.runIf(onPostgres)("processes on one database", () => {
  test("one leads a duty, and the other takes it over when that one ends", async () => {
    const [first, second] = await openPair();
    const leads = () => second.db.peers.leads("alerts");
    expect([
      await first.db.peers.leads("alerts"),
      await leads(),
      await second.db.peers.leads("other"),
    ]).toEqual([true, false, true]);
    await first.db.close();
    await expect.poll(leads, { timeout: 10_000 }).toBe(true);
    await expect.poll(() => second.db.peers.isAlive(first.db.peers.id), { timeout: 10_000 }).toBe(false);
  });

  test("an answer far longer than a notice arrives whole, and a failure is told", async () => {
    const [first, second] = await openPair();
    const long = "长😀".repeat(20_000);
    first.db.peers.serve(async (asked) => (asked === "long" ? long : Promise.reject(new Error("no"))));
    const ask = (request: string) => new Response(second.db.peers.call(first.db.peers.id, request)).text();
    expect(await ask("long")).toBe(long);
    await expect(ask("other")).rejects.toThrow("没有回应");
  });

  test("a playground's conversation goes on from another server, and expires with its own", async () => {
    const [first, second] = await openPair();
    first.db.peers.serve((call) => answerPeer(first.runtime, call));
    const { trialId } = await askInPlayground(first.runtime, { model: null, text: "推荐一个三脚架" });
    const more = () => askInPlayground(second.runtime, { model: null, trialId, text: "最便宜的是哪个" });
    expect(JSON.stringify((await more()).result.message.parts)).toContain("脚架");
    await first.db.close();
    await expect.poll(more, { timeout: 10_000 }).toMatchObject({ ok: false });
  });

  test("news tells of a message that is committed after a later one", async () => {
    const { shopper, runtime, db } = openRoutes();
    const [slow, quick] = [await shopper(), await shopper()];
    for (const one of [slow, quick]) await one.ask("你好");
    const news = await followReply(await slow.request("GET", `${slow.path}/news`)).until("news");
    const [stored, commit] = [createHold(), createHold()];
    const writing = db.writeChat(`conversation:${slow.conversationId}`, async (tx) => {
      await insertMessage(tx, {
        conversationId: slow.conversationId,
        id: "late",
        author: "staff",
        text: "在的",
        at: 1,
      });
      stored.release();
      await commit.held;
    });
    await stored.held;
    await sendStaffReply(runtime, quick.conversationId, "小王", "您好");
    await pushNews(runtime);
    commit.release();
    await writing;
    await pushNews(runtime);
    expect((await news.until("news")).chunks.at(-1).messageId).toBe("late");
    await news.leave();
  });
});
