// npm run bench:database: what a reply costs a server and its PostgreSQL, beside the same server on SQLite.
// DAOGOU_TEST_POSTGRES names the folder of PostgreSQL's programs. It reads /proc, so it needs Linux.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { postgresPrograms, startPostgres } from "../../support/postgres";
import { runLoad } from "./capacity";
import { percentile } from "./figures";
import { startModel, startProduct } from "./processes";
import { askMany, now } from "./shoppers";

const SHOPPERS = 60;
const ROUNDS = 3;
const WARM_UP_MS = 20_000;
const TICK_MS = 10;

if (!postgresPrograms) throw new Error("Set DAOGOU_TEST_POSTGRES to the folder that holds initdb.");
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
const postgres = await startPostgres();
const model = await startModel();
const servers = [
  { ...(await startProduct(model)), name: "SQLite" },
  { ...(await startProduct(model, undefined, postgres.url)), name: "PostgreSQL" },
];
const client = new pg.Client(postgres.url);
await client.connect();

/** Of the postmaster and all its children, living and ended. */
function databaseCpuMs() {
  const [first] = readFileSync(join(postgres.data, "postmaster.pid"), "utf8").split("\n");
  const children = readFileSync(`/proc/${first}/task/${first}/children`, "utf8").split(" ").filter(Boolean);
  const ticks = [first, ...children].flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15),
  );
  return ticks.reduce((sum, each) => sum + Number(each), 0) * TICK_MS;
}
const logged = async () =>
  Number((await client.query("select pg_current_wal_lsn() - '0/0' as bytes")).rows[0].bytes);

try {
  for (const server of servers) {
    await model.setPace({ tokenMs: 0 });
    for (const end = now() + WARM_UP_MS; now() < end; ) await askMany(server, 20, 10);
  }
  const rounds: Record<string, number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const alone = await runLoad(servers[0], model, SHOPPERS);
    const [cpuMs, bytes] = [databaseCpuMs(), await logged()];
    const shared = await runLoad(servers[1], model, SHOPPERS);
    const inDatabase = (databaseCpuMs() - cpuMs) / shared.replies;
    rounds.push({
      "ms of CPU a reply, the server on SQLite": alone.cpuMs,
      "ms of CPU a reply, the server on PostgreSQL": shared.cpuMs,
      "ms of CPU a reply, PostgreSQL itself": inDatabase,
      "busy servers for each core of the database": shared.cpuMs / inDatabase,
      "kB of write-ahead log a reply": ((await logged()) - bytes) / shared.replies / 1000,
    });
  }
  for (const name of Object.keys(rounds[0])) {
    const [least, middle, most] = [0.01, 0.5, 1].map((share) =>
      percentile(
        rounds.map((round) => round[name]),
        share,
      ).toFixed(1),
    );
    console.log(`${middle} (${least} to ${most}) ${name}`);
  }
} finally {
  await Promise.all([client.end(), model.stop(), ...servers.map(({ stop }) => stop())]);
  await postgres.remove();
}
