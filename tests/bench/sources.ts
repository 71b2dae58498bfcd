// Times chat admission while 10,000 products are pulled from each stand-in, and a webhook's way in. Needs `npm run build`.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { PLATFORMS } from "../support/platforms/both";
import { openShopper } from "../support/shopper";
import { timeAdmissions } from "./admissions";

const COUNT = 10_000;
const LIMITS = { requestsPerMinute: 100_000 };

/** A process of its own, so that its work does not delay the shoppers' clock. */
async function servePlatform(name: string) {
  const { source, env, put, hook } = await PLATFORMS[name]();
  for (let id = 1; id <= COUNT; id++) put(id);
  process.send({ source, env });
  process.on("message", (price) => {
    put(COUNT, { price });
    process.send(hook(COUNT));
  });
}

async function measure(name: string) {
  const platform = fork(import.meta.filename, [name]);
  const [{ source, env }] = await once(platform, "message");
  const home = makeHome({ limits: LIMITS });
  const server = await startDaogou(home.path, env);
  const secondsUntil = async (cents: number) => {
    const started = performance.now();
    const isIn = async () =>
      (await (await fetch(`${server.url}/api/products?q=P${COUNT}`)).json()).products.some(
        ({ sku, priceCents }) => sku === `P${COUNT}` && priceCents === cents,
      );
    while (!(await isIn())) await sleep(250);
    return ((performance.now() - started) / 1000).toFixed(1);
  };
  try {
    await (await openShopper(server.url)).ask("推荐一个三脚架");
    await timeAdmissions("at rest", server.url, (sent) => sent < 20);
    home.configure({ limits: LIMITS, sources: { shop: source } });
    let seconds: string;
    // It goes on for a moment after the pull, while the server learns the new catalogue.
    const pulling = secondsUntil(1000).then((taken) => sleep(2000).then(() => (seconds = taken)));
    await Promise.all([pulling, timeAdmissions(`during the pull from ${name}`, server.url, () => !seconds)]);
    platform.send("12.00");
    await fetch(`${server.url}/api/sources/shop/webhook`, {
      method: "POST",
      ...(await once(platform, "message"))[0],
    });
    console.log(
      `${name}: ${COUNT} products in ${seconds} s; a webhook's change in ${await secondsUntil(1200)} s`,
    );
  } finally {
    platform.kill();
    await server.stop();
    home.remove();
  }
}

if (process.send) await servePlatform(process.argv[2]);
else for (const name of Object.keys(PLATFORMS)) await measure(name);
