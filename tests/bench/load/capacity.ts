import { setTimeout as sleep } from "node:timers/promises";
import { megabytes, percentile, printTarget } from "./figures";
import type { Model, Server } from "./processes";
import { keepAsking, now, type Reply } from "./shoppers";
import { REPLY_TOKENS } from "./write-reply.mjs";

const PACE = { tokenMs: 20 };
const REPLY_MS = REPLY_TOKENS * PACE.tokenMs;
const WINDOW_MS = 8000;
const MOST_DELAY_MS = 100;
const MOST_SEATS = 1000;

/** Seats fill evenly over one reply's length. Delays count only in the window after that, when all are busy. */
export async function runLoad(server: Server, model: Model, seats: number) {
  model.spoken.clear();
  await model.setPace(PACE);
  const before = await server.ask("usage");
  const from = now() + REPLY_MS;
  const to = from + WINDOW_MS;
  let peakRss = 0;
  const sampler = setInterval(async () => {
    const { rss } = await server.ask("usage");
    peakRss = Math.max(peakRss, rss);
  }, 500);
  const replies: Reply[] = [];
  const seat = async (_, index: number) => {
    await sleep((index * REPLY_MS) / seats);
    await keepAsking(
      server,
      () => now() < to,
      (reply) => replies.push(reply),
    );
  };
  await Promise.all(Array.from({ length: seats }, seat)).finally(() => clearInterval(sampler));
  const after = await server.ask("usage");
  await model.setPace(PACE);

  const delays: number[] = [];
  const waits: number[] = [];
  let speakingMs = 0;
  for (const { question, text, arrivals, sentAt } of replies) {
    const spoken = model.spoken.get(text);
    if (!spoken)
      throw new Error(`${server.name} did not pass on the model's true reply to ${question}\n${text}`);
    speakingMs += Math.max(0, Math.min(to, spoken.askedAt + REPLY_MS) - Math.max(from, spoken.askedAt));
    waits.push(spoken.askedAt - sentAt);
    for (const { length, at } of spoken.sentences) {
      if (at >= from && at < to) delays.push(arrivals.find((arrival) => arrival.length >= length).at - at);
    }
  }
  const load = {
    seats,
    /** Replies that the model was really writing, on average: a seat that waits for the server is not one. */
    simultaneous: speakingMs / WINDOW_MS,
    delayMs: percentile(delays, 0.95),
    cpuMs: (after.cpuMs - before.cpuMs) / replies.length,
    replies: replies.length,
    peakRss,
  };
  console.log(
    `  ${server.name}, ${seats} shoppers: ${load.simultaneous.toFixed(0)} replies at once, ` +
      `p95 delay ${load.delayMs.toFixed(0)} ms, p95 to reach the model ${percentile(waits, 0.95).toFixed(0)} ms, ` +
      `${load.cpuMs.toFixed(1)} ms of CPU a reply, ${megabytes(peakRss)}`,
  );
  return load;
}

/** Raises the load by half until the delay is too long, then halves the gap down to a tenth. */
async function findMostHeld(server: Server, model: Model, firstSeats: number) {
  let held: Awaited<ReturnType<typeof runLoad>> | undefined;
  let tooMany = Number.POSITIVE_INFINITY;
  for (let seats = firstSeats; seats <= MOST_SEATS; ) {
    const load = await runLoad(server, model, seats);
    if (load.delayMs < MOST_DELAY_MS) held = load;
    else tooMany = seats;
    const most = held?.seats ?? 0;
    if (tooMany - most <= Math.max(2, most / 10)) break;
    seats = Math.min(Math.round(most * 1.5) || tooMany, Math.round((most + tooMany) / 2));
  }
  if (!held) throw new Error(`${server.name} held no load at all: is the machine busy?`);
  return held;
}

export async function compareCapacity(product: Server, stock: Server, model: Model) {
  const theirs = await findMostHeld(stock, model, 16);
  const alike = await runLoad(product, model, theirs.seats);
  const ours = await findMostHeld(product, model, theirs.seats * 3);
  const times = ours.simultaneous / theirs.simultaneous;
  printTarget(
    `4 times the stock route's simultaneous replies, at a p95 delay under ${MOST_DELAY_MS} ms`,
    `${ours.simultaneous.toFixed(0)} against ${theirs.simultaneous.toFixed(0)}, ${times.toFixed(1)} times`,
    times >= 4,
  );
  for (const [where, { cpuMs }] of [
    ["at the same load", alike],
    ["each at its most", ours],
  ]) {
    printTarget(
      `a third of its CPU a reply, ${where}`,
      `${cpuMs.toFixed(1)} ms against ${theirs.cpuMs.toFixed(1)} ms, ${(cpuMs / theirs.cpuMs).toFixed(2)}`,
      cpuMs * 3 <= theirs.cpuMs,
    );
  }
  printTarget("under 500 MB at that load", megabytes(ours.peakRss), ours.peakRss < 500e6);
}
