// The longest that erasing holds the process, and its share of a core, beside 20,000 generated conversations.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { eraseConversation, eraseShopper } from "@/db/erasure";
import { applyRetention } from "@/lib/care/retention";
import { openTestRuntime } from "../support/runtime";
import { transcriptSeeder } from "../support/transcripts";

const COUNT = Number(process.argv[2] ?? 20_000);
const DAY = 86_400_000;

const rig = openTestRuntime({ retentionDays: 30 });
const seed = transcriptSeeder(rig.db);

/** Common characters come far more often than rare ones, as in real text. */
const prose = (length: number) =>
  Array.from({ length }, () => String.fromCharCode(0x4e00 + 3000 * Math.random() ** 3)).join("");
const turns = (count: number, length: number) =>
  Array.from({ length: count }, () => ({ ask: prose(length), answer: prose(80) }));
const CROWD = ["a", "b", "c", "d", "e"];

rig.db.chat.$client.transaction(() => {
  for (let n = 0; n < COUNT; n++) seed({ id: `old-${n}`, at: Date.now() - 40 * DAY, turns: turns(2, 15) });
})();
for (const id of ["long", "leaving", ...CROWD]) seed({ id, at: Date.now(), turns: turns(20, 2000) });
rig.db.chat.$client.pragma("wal_checkpoint(TRUNCATE)");

async function measure(name: string, work: () => Promise<unknown>) {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(10);
  const [start, before] = [performance.now(), performance.eventLoopUtilization()];
  await work();
  const seconds = (performance.now() - start) / 1000;
  const busy = performance.eventLoopUtilization(before).utilization * 100;
  await sleep(10);
  delay.disable();
  console.log(
    `${name}: longest stall ${(delay.max / 1e6).toFixed(0)} ms, ${seconds.toFixed(1)} s, ${busy.toFixed(0)}% busy`,
  );
}

await measure("a conversation of 20 longest messages", () => eraseConversation(rig.db, "long"));
await measure("five of them at once", () => Promise.all(CROWD.map((id) => eraseConversation(rig.db, id))));
await measure("a shopper with one", () => eraseShopper(rig.db, "leaving"));
await measure(`retention of ${COUNT} conversations`, () => applyRetention(rig.runtime));
rig.close();
