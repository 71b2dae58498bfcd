import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { listUnfinished } from "@/db/chat/unfinished-replies";
import { sendStaffReply } from "@/lib/chat/handoff";
import { createHold } from "../../support/model-server";
import { onPostgres } from "../../support/postgres";
import { followReply, openShopper, refusalOf, textOf } from "../../support/shopper";
import { ANSWER, NO_LIMITS, QUESTION } from "../faults/served-shop";
import { type Replicas, startReplicas } from "./two-replicas";

describe.runIf(onPostgres)("one conversation on two servers", () => {
  let rig: Replicas;
  beforeAll(async () => {
    rig = await startReplicas({ limits: { ...NO_LIMITS, messagesPerMinute: 8 } });
  });
  afterAll(() => rig.close());

  /** One shopper as each server sees them, with a reply that `writer` has half written. */
  async function inMidReply(writer = rig.a, other = rig.b) {
    const { held, release } = createHold();
    rig.model.script = () => ({ text: [ANSWER.slice(0, 12), ANSWER.slice(12, 14), held, ANSWER.slice(14)] });
    const here = await openShopper(writer.url);
    const reply = await (await here.start(QUESTION, { id: "m1" })).until("text-delta");
    rig.model.script = () => ({ text: ANSWER });
    return { here, there: await openShopper(other.url, here), reply, release };
  }
  const statuses = async (shopper) =>
    (await shopper.transcript()).messages.map(({ metadata }) => metadata.status);

  test("the demo is loaded once, and both print the same link for the owner", () => {
    const printed = [rig.a, rig.b].map(({ output }) => output.stdout);
    expect(printed.filter((text) => text.includes("已载入演示店铺"))).toHaveLength(1);
    expect(new Set(printed.map((text) => /token=\S+/.exec(text)[0])).size).toBe(1);
  });

  test("following and resending on the other server give the same stream, from one call to the model", async () => {
    const { there, reply, release } = await inMidReply();
    const calls = rig.model.requests.length;
    expect(await statuses(there)).toEqual(["complete", "streaming"]);
    const copies = [followReply(await there.resume()), await there.start(QUESTION, { id: "m1" })];
    for (const copy of copies) await copy.until("text-delta");
    release();
    await reply.end();
    for (const copy of copies) expect((await copy.end()).chunks).toEqual(reply.chunks);
    expect([reply.text, rig.model.requests.length, (await there.resume()).status]).toEqual([
      ANSWER,
      calls,
      204,
    ]);
    expect(
      await refusalOf((await openShopper(rig.b.url, { conversationId: there.conversationId })).resume()),
    ).toBe("404 not_found");
  });

  test("one message sent to both at once is one turn", async () => {
    const here = await openShopper(rig.a.url);
    const both = [here, await openShopper(rig.b.url, here)];
    const calls = rig.model.requests.length;
    const replies = await Promise.all(both.map((shopper) => shopper.ask(QUESTION, { id: "m1" })));
    expect([replies.map(({ text }) => text), rig.model.requests.length]).toEqual([
      [ANSWER, ANSWER],
      calls + 1,
    ]);
  });

  test("a second message waits for the reply on the other server, and sees it", async () => {
    const { there, reply, release } = await inMidReply();
    const second = await (await there.start("还有别的吗")).until("data-status");
    await there.transcript();
    release();
    await Promise.all([reply.end(), second.end()]);
    expect(rig.model.requests.at(-1).prompt).toContain(ANSWER);
  });

  test("a stop on the other server is stored by the time it is answered", async () => {
    const { there, reply } = await inMidReply();
    await there.stop();
    expect(await statuses(there)).toEqual(["complete", "stopped"]);
    expect((await reply.end()).metadata.status).toBe("stopped");
  });

  test("staff silence a reply wherever it runs, and their news reaches a panel on any server", async () => {
    const { there, reply } = await inMidReply();
    const news = await followReply(await there.request("GET", `${there.path}/news`)).until("news");
    await sendStaffReply(rig.office, there.conversationId, "小王", "我来帮您");
    expect((await reply.end()).metadata.status).toBe("stopped");
    await news.until("news");
    const last = (await there.transcript()).messages.at(-1);
    expect([textOf(last), news.chunks.at(-1).messageId]).toEqual(["我来帮您", last.id]);
    await news.leave();
  });

  test("a visitor's messages count against one limit", async () => {
    const here = await openShopper(rig.a.url);
    const both = [here, await openShopper(rig.b.url, here)];
    const sent = await Promise.all(
      Array.from({ length: 14 }, (_, n) => both[n % 2].post(QUESTION, { id: "same" })),
    );
    await Promise.all(sent.map((response) => response.text()));
    expect(sent.filter(({ status }) => status === 200)).toHaveLength(8);
  });

  test("a dead server's reply becomes interrupted, and nobody else's, even when it starts again", async () => {
    const [dying, living] = [await inMidReply(), await inMidReply(rig.b, rig.a)];
    const follower = await followReply(await dying.there.resume()).until("text-delta");
    const queued = await dying.there.start("还有别的吗");
    await rig.a.stop("SIGKILL");
    expect((await queued.end()).text).toBe(ANSWER);
    await expect(follower.end()).rejects.toThrow("without [DONE]");
    expect((await statuses(dying.there))[1]).toBe("interrupted");
    await expect.poll(() => listUnfinished(rig.office.db), { timeout: 20_000 }).toHaveLength(1);

    await rig.a.start();
    expect(await statuses(living.there)).toEqual(["complete", "streaming"]);
    living.release();
    expect((await living.reply.end()).metadata.status).toBe("complete");
    expect((await dying.there.ask(QUESTION, { id: "m1" })).chunks[0].messageId).toBe(
      dying.reply.chunks[0].messageId,
    );
  });
});
