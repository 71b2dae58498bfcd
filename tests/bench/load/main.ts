// npm run bench: the built product beside a stock `streamText` route, on a scripted model.
//   -- --cards, --capacity, --memory   run only these parts
//   -- --cards --encoder FOLDER        with that encoder on, once it has read the demo; then described needs too
//   -- --turns 10000                   the length of the memory run
//   -- --shoppers 50 [--profile FILE]  one load on the product alone, with a .cpuprofile of it
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { compareCapacity, runLoad } from "./capacity";
import { timeCards, timeNeeds } from "./cards";
import { watchMemory } from "./memory";
import { type Server, startModel, startProduct, startStockRoute } from "./processes";
import { askMany, now } from "./shoppers";

const WARM_UP_MS = 20_000;

const [flag, text] = [{ type: "boolean" }, { type: "string" }] as const;
const { values: options } = parseArgs({
  options: {
    cards: flag,
    capacity: flag,
    memory: flag,
    turns: text,
    shoppers: text,
    profile: text,
    encoder: text,
  },
});
const runs = (part: string) =>
  options[part] || !(options.cards || options.capacity || options.memory || options.shoppers);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
const model = await startModel();
const encoder = options.encoder && resolve(process.env.INIT_CWD ?? ".", options.encoder);
const product = await startProduct(model, encoder);
const started = [model, product];

/** Until V8 has compiled a server's code, the compiling would be measured too. */
async function warmUp(server: Server) {
  await model.setPace({ tokenMs: 0 });
  for (const end = now() + WARM_UP_MS; now() < end; ) await askMany(server, 20, 10);
}

try {
  if (runs("cards")) await timeCards(product, model, encoder ? 50 : 25);
  if (runs("cards") && encoder) await timeNeeds(encoder, 50);

  await model.setPace({ tokenMs: 0, falsePrices: true });
  const lies = await askMany(product, 3, 1);
  if (lies.some(({ text }) => text.includes("7,654")))
    throw new Error("The claim check let a false price by.");

  if (runs("memory")) await watchMemory(product, model, Number(options.turns ?? 10_000));
  if (options.shoppers || runs("capacity")) await warmUp(product);
  if (options.shoppers) {
    if (options.profile) await product.ask("startProfile");
    await runLoad(product, model, Number(options.shoppers));
    if (options.profile) await product.ask("saveProfile", resolve(options.profile));
  }
  if (runs("capacity")) {
    const stock = await startStockRoute(model);
    started.push(stock);
    await warmUp(stock);
    await compareCapacity(product, stock, model);
  }
} finally {
  await Promise.all(started.map(({ stop }) => stop()));
}
