import { megabytes, printTarget } from "./figures";
import type { Model, Server } from "./processes";
import { askMany } from "./shoppers";

const READINGS = 10;
const SEATS = 20;
/** Less than any one turn's message, reply or request would leave behind. */
const MOST_BYTES_A_TURN = 500;

/** The model does not pause here. Growth counts from the second reading, when the code is compiled. */
export async function watchMemory(product: Server, model: Model, turns: number) {
  const step = Math.ceil(turns / READINGS);
  const kept: number[] = [];
  await model.setPace({ tokenMs: 0 });
  for (let reading = 1; reading <= READINGS; reading++) {
    await askMany(product, step, SEATS);
    model.spoken.clear();
    const { heapUsed, external, rss } = await product.ask("retained");
    kept.push(heapUsed + external);
    console.log(
      `  ${reading * step} turns: ${(kept.at(-1) / 1e6).toFixed(1)} MB kept, ${megabytes(rss)} resident`,
    );
  }
  const perTurn = (kept.at(-1) - kept[1]) / (step * (READINGS - 2));
  printTarget(
    `no growth over ${step * READINGS} turns`,
    `${perTurn.toFixed(0)} bytes a turn after garbage collection`,
    perTurn < MOST_BYTES_A_TURN,
  );
}
