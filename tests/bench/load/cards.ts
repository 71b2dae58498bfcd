import { percentile, printTarget } from "./figures";
import needs from "./needs.json" with { type: "json" };
import { type Model, type Server, startProduct } from "./processes";
import { askFirst, askMany, type Reply } from "./shoppers";

const QUESTIONS = 100;
/** Several times the target, so that cards which waited for the model could not meet it. */
const FIRST_TOKEN_MS = 200;

function printTimes(wanted: string, replies: Reply[], mostMs: number) {
  const times = replies.flatMap(({ cardsAt, sentAt }) => (cardsAt ? cardsAt - sentAt : []));
  const [first, median, p95] = [times[0], percentile(times, 0.5), percentile(times, 0.95)];
  printTarget(
    `cards for ${wanted} within ${mostMs} ms at p95, unloaded`,
    `${p95.toFixed(0)} ms (median ${median.toFixed(0)}, first after start ${first.toFixed(0)}; ${times.length} replies with cards)`,
    p95 <= mostMs,
  );
}

/** Run on a server that has only just started, so its very first shopper counts too. */
export async function timeCards(product: Server, model: Model, mostMs: number) {
  await model.setPace({ tokenMs: 0, firstTokenMs: FIRST_TOKEN_MS });
  printTimes("named goods", await askMany(product, QUESTIONS, 1), mostMs);
}

/** On a new server in basic mode, since a model chooses among such guesses before they are shown. The needs are model-written. */
export async function timeNeeds(encoder: string, mostMs: number) {
  const product = await startProduct(undefined, encoder);
  try {
    const replies: Reply[] = [];
    for (const need of needs) replies.push(await askFirst(product, need));
    printTimes("a described need", replies, mostMs);
  } finally {
    await product.stop();
  }
}
