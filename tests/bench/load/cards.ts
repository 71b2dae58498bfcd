import { percentile, printTarget } from "./figures";
import type { Model, Server } from "./processes";
import { askMany } from "./shoppers";

const QUESTIONS = 100;
/** Several times the target, so that cards which waited for the model could not meet it. */
const FIRST_TOKEN_MS = 200;

/** Run on a server that has only just started, so its very first shopper counts too. */
export async function timeCards(product: Server, model: Model, mostMs: number) {
  await model.setPace({ tokenMs: 0, firstTokenMs: FIRST_TOKEN_MS });
  const replies = await askMany(product, QUESTIONS, 1);
  const times = replies.flatMap(({ cardsAt, sentAt }) => (cardsAt ? cardsAt - sentAt : []));
  const [first, median, p95] = [times[0], percentile(times, 0.5), percentile(times, 0.95)];
  printTarget(
    `cards within ${mostMs} ms at p95, unloaded`,
    `${p95.toFixed(0)} ms (median ${median.toFixed(0)}, first after start ${first.toFixed(0)}; ${times.length} replies with cards)`,
    p95 <= mostMs,
  );
}
