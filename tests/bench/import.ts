// Times the import command at two sizes, then chat admission during a console import. Needs `npm run build`.
import { join } from "node:path";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { manyProducts } from "../support/importing";
import { createOwner } from "../support/owner";
import { openShopper } from "../support/shopper";
import { timeAdmissions } from "./admissions";

const REPORT_USAGE = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

async function timeCommand(count: number) {
  const home = makeHome();
  home.write("products.csv", manyProducts(count));
  const started = performance.now();
  const { stdout, stderr } = await runDaogou(
    home.path,
    ["import", "products", join(home.path, "products.csv"), "--json"],
    {
      NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`,
    },
  );
  const seconds = (performance.now() - started) / 1000;
  home.remove();
  if (JSON.parse(stdout).created !== count) throw new Error(stdout);
  const usage = JSON.parse(stderr.trim().split("\n").at(-1));
  const cpu = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  console.log(
    `${count} products: ${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, peak ${Math.round(usage.maxRSS / 1024)} MB`,
  );
  return seconds;
}

async function importByConsole(url: string, cookie: string, file: Buffer) {
  const post = (path: string, body) =>
    fetch(`${url}/admin/import/${path}`, { method: "POST", headers: { cookie }, body });
  const { upload } = await (await post("upload", file)).json();
  const job = {
    upload,
    name: "products.csv",
    kind: "products",
    dryRun: false,
    skipInvalid: false,
    wholeCatalog: false,
  };
  const events = await (await post("run", JSON.stringify(job))).text();
  if (!events.includes('"outcome":"accepted"')) throw new Error(events.slice(-500));
}

const small = await timeCommand(10_000);
console.log(`Ten times the products took ${((await timeCommand(100_000)) / small).toFixed(1)} times as long`);

const home = makeHome({ limits: { requestsPerMinute: 100_000 } });
const server = await startDaogou(home.path);
try {
  const cookie = await createOwner(server);
  await (await openShopper(server.url)).ask("推荐一个三脚架");
  await timeAdmissions("at rest", server.url, (sent) => sent < 20);
  let running = true;
  const importing = importByConsole(server.url, cookie, Buffer.from(manyProducts(100_000))).finally(() => {
    running = false;
  });
  await Promise.all([importing, timeAdmissions("during the import", server.url, () => running)]);
} finally {
  await server.stop();
  home.remove();
}
