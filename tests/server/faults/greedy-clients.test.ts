import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { sized } from "../../support/bad-input";
import { createHold } from "../../support/model-server";
import { messageBody, openShopper, textOf } from "../../support/shopper";
import { ANSWER, expectBoundedMemory, prepareShop, QUESTION, tally } from "./served-shop";

const REQUESTS_A_MINUTE = 300;
const MESSAGES_A_MINUTE = 20;

/** The usual limits, behind a proxy, so that shoppers can have addresses of their own. */
async function serveTwoShoppers() {
  const { model, serve } = await prepareShop({ trustProxy: true });
  const server = await serve();
  const from = (address: string) => openShopper(server.url, { headers: { "x-forwarded-for": address } });
  return { model, server, greedy: await openShopper(server.url), other: await from("192.0.2.1") };
}

/** Sends GETs down one connection and reads none of the answers. */
async function askAndNeverRead(url: string, { token }, path: string, times: number) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").pause();
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  socket.on("error", () => {});
  socket.write(`GET ${path} HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer ${token}\r\n\r\n`.repeat(times));
  return socket;
}

test("readers that never read hold up neither the reply nor other shoppers", async () => {
  const { model, server, greedy, other } = await serveTwoShoppers();
  const { held, release } = createHold();
  const long = ANSWER.repeat(sized(100, 2000));
  model.script = ({ index }) => ({ text: index === 0 ? [long, held, ANSWER] : ANSWER });
  await (await greedy.start(QUESTION)).until("text-delta");
  for (let reader = 0; reader < sized(20, 200); reader++) {
    await askAndNeverRead(server.url, greedy, `${greedy.path}/stream`, 1);
  }
  expect((await other.ask(QUESTION)).text).toBe(ANSWER);

  release();
  const stored = async () => textOf((await greedy.transcript()).messages[1]).length;
  await expect.poll(stored, { timeout: 30_000, interval: 1000 }).toBe(long.length + ANSWER.length);
  for (let reader = 0; reader < sized(1, 50); reader++) {
    await askAndNeverRead(server.url, greedy, greedy.path, REQUESTS_A_MINUTE);
    await askAndNeverRead(server.url, greedy, "/widget.js", REQUESTS_A_MINUTE);
    await askAndNeverRead(server.url, greedy, "/products", REQUESTS_A_MINUTE);
  }
  expect((await other.ask(QUESTION)).text).toBe(ANSWER);

  const late = await askAndNeverRead(server.url, greedy, "/api/health", REQUESTS_A_MINUTE);
  expect((await text(late)).match(/(?<=^HTTP\/1.1 )\d+/gm)).toEqual([...Array(17).fill("200"), "429"]);
  expectBoundedMemory(server);
});

test("a flood from one visitor gets 429s, costs few model calls, and leaves others served", async () => {
  const { model, server, greedy, other } = await serveTwoShoppers();
  const startedAt = Date.now();
  const flood = tally(sized(400, 10_000), 100, () =>
    greedy.request("POST", "/api/chat", messageBody(randomUUID(), QUESTION)),
  );
  for (let turn = 0; turn < 3; turn++) expect((await other.ask(QUESTION)).text).toBe(ANSWER);
  const outcomes = await flood;
  const allowed = MESSAGES_A_MINUTE * Math.ceil((Date.now() - startedAt) / 60_000);
  expect(Object.keys(outcomes)).toEqual(["200", "429 rate_limited"]);
  expect(outcomes[200]).toBeLessThanOrEqual(allowed);
  expect(model.requests).toHaveLength(outcomes[200] + 3);
  expectBoundedMemory(server);
});
