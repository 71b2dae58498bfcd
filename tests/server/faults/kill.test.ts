import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FULL_SIZE, sized } from "../../support/bad-input";
import { createHold } from "../../support/model-server";
import { followReply, openShopper, textOf } from "../../support/shopper";
import { ANSWER, expectSoundDatabase, NO_LIMITS, prepareShop, QUESTION } from "./served-shop";

const KILLS = sized(2, 50);
const SHOPPERS = sized(6, 20);

/** Asks until the server dies, noting how far each message got. */
async function askUntilCut(shopper, sent, onAccepted: () => void) {
  try {
    for (;;) {
      const message = { id: randomUUID(), accepted: false, finished: false };
      sent.push(message);
      const reply = followReply(await shopper.post(QUESTION, message));
      message.accepted = true;
      onAccepted();
      await reply.until("finish");
      message.finished = true;
      await reply.end();
    }
  } catch (error) {
    // That is how fetch reports a lost connection.
    if (!(error instanceof TypeError)) throw error;
  }
}

/** Gives the number of replies that were cut. */
async function expectNothingLost(shopper, sent) {
  const replyTo = (messages, id) => messages.find(({ metadata }) => metadata.replyTo === id);
  const { messages: found = [] } = await shopper.transcript();
  let cut = 0;
  for (const { id, accepted, finished } of sent) {
    const reply = replyTo(found, id);
    const status = reply?.metadata.status;
    if (accepted) expect(found.filter((message) => message.id === id).map(textOf)).toEqual([QUESTION]);
    if (finished) expect(status).toBe("complete");
    if (reply) expect(status).toMatch(/^(complete|interrupted)$/);
    if (status === "interrupted") cut++;
    if (status === "complete") continue;
    const retried = await shopper.ask(QUESTION, { id });
    expect(retried.text).toBe(ANSWER);
    if (reply) expect(retried.chunks[0].messageId).toBe(reply.id);
  }
  const { messages } = await shopper.transcript();
  expect(messages.map(textOf)).toEqual(sent.flatMap(() => [QUESTION, ANSWER]));
  return cut;
}

test(`SIGKILL under load, ${KILLS} times, loses no accepted message`, async () => {
  const { model, home, serve } = await prepareShop({ limits: NO_LIMITS });
  model.script = ({ index }) => ({ text: ANSWER, tokenMs: 1 + (index % 12) });
  const moments = fc.sample(fc.tuple(fc.nat(2 * SHOPPERS), fc.nat(30)), { seed: 8, numRuns: KILLS });
  const totals = { accepted: 0, cut: 0 };
  let server = await serve();
  for (const [further, delayMs] of moments) {
    const shoppers = await Promise.all(Array.from({ length: SHOPPERS }, () => openShopper(server.url)));
    const sent = shoppers.map(() => []);
    const busy = createHold();
    const enough = totals.accepted + 2 * SHOPPERS + further;
    const asking = Promise.all(
      shoppers.map((shopper, at) =>
        askUntilCut(shopper, sent[at], () => ++totals.accepted >= enough && busy.release()),
      ),
    );
    await Promise.race([busy.held, asking]);
    await sleep(delayMs);
    await server.stop("SIGKILL");
    await asking;

    server = await serve();
    const returned = await Promise.all(shoppers.map((shopper) => openShopper(server.url, shopper)));
    for (const cut of await Promise.all(returned.map((one, at) => expectNothingLost(one, sent[at])))) {
      totals.cut += cut;
    }
    expectSoundDatabase(home.path);
  }
  if (FULL_SIZE) console.log(`${totals.accepted} messages accepted, ${totals.cut} replies cut and retried`);
  expect(totals.cut).toBeGreaterThan(0);
});
