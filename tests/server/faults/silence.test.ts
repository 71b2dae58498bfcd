// Faults that close no connection. They take half a minute each to be noticed, so only `npm run bench:faults` runs them.
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { FULL_SIZE } from "../../support/bad-input";
import { createHold } from "../../support/model-server";
import { onPostgres } from "../../support/postgres";
import { openShopper, refusalOf, textOf } from "../../support/shopper";
import { startReplicas } from "../replicas/two-replicas";
import { ANSWER, NO_LIMITS, QUESTION } from "./served-shop";

const slowly = { timeout: 60_000, interval: 500 };

test.runIf(onPostgres && FULL_SIZE)(
  "a server that hangs loses its reply, and cannot store it when it wakes",
  async () => {
    const rig = await startReplicas({ limits: NO_LIMITS });
    onTestFinished(rig.close);
    const { held, release } = createHold();
    rig.model.script = () => ({ text: ["这是旧的回答。", "后面", held, "还有。"] });
    const here = await openShopper(rig.a.url);
    const there = await openShopper(rig.b.url, here);
    const stale = await (await here.start(QUESTION, { id: "m1" })).until("text-delta");
    rig.model.script = () => ({ text: ANSWER });

    process.kill(rig.a.pid, "SIGSTOP");
    await expect
      .poll(async () => (await there.transcript()).messages[1].metadata.status, slowly)
      .toBe("interrupted");
    await there.ask(QUESTION, { id: "m1" });
    process.kill(rig.a.pid, "SIGCONT");
    release();
    await stale.end();
    await expect
      .poll(async () => (await here.transcript()).messages?.map(textOf), slowly)
      .toEqual([QUESTION, ANSWER]);
  },
  120_000,
);

test.runIf(onPostgres && FULL_SIZE)(
  "when the network to the database goes silent, requests get 503 and the servers come back",
  async () => {
    const database = new URL(process.env.DAOGOU_TEST_DATABASE_URL);
    const pairs: Socket[][] = [];
    let silent = false;
    const relay = createServer((near) => {
      const pair = [near, connect(Number(database.port), database.hostname)].map((end) =>
        end.on("error", () => {}),
      );
      pairs.push(pair);
      if (!silent) pair[0].pipe(pair[1]).pipe(pair[0]);
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      for (const end of pairs.flat()) end.destroy();
      relay.close();
    });
    const relayed = Object.assign(new URL(database), {
      host: `127.0.0.1:${(relay.address() as AddressInfo).port}`,
    });
    const rig = await startReplicas({ limits: NO_LIMITS }, {}, relayed.href);
    onTestFinished(rig.close);
    const shopper = await openShopper(rig.a.url);
    await shopper.ask(QUESTION);

    silent = true;
    // The database learns of the loss, and the servers do not.
    for (const [near, far] of pairs) {
      near.unpipe();
      far.unpipe().destroy();
    }
    expect(await refusalOf(shopper.post(QUESTION))).toBe("503 storage_away");
    silent = false;
    await expect.poll(async () => (await fetch(`${rig.a.url}/api/ready`)).status, slowly).toBe(200);
    expect((await shopper.ask(QUESTION)).text).toBe(ANSWER);
  },
  120_000,
);
