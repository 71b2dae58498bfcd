// The longest that erasing holds the process, and its share of a core, beside 20,000 generated conversations.
import { setTimeout as sleep } from "node:timers/promises";
import { eraseConversation, eraseShopper } from "@/db/chat/erasure";
import { applyRetention } from "@/lib/chat/retention";
import { openTestRuntime } from "../support/runtime";
import { seedTranscript } from "../support/transcripts";

const COUNT = 20_000;
const IDLE = Number(process.argv[2] ?? 1000);
const DAY = 86_400_000;

const rig = openTestRuntime({ retentionDays: 30 });
const seed = (conversation) => seedTranscript(rig.db, conversation);

/** Common characters come far more often than rare ones, as in real text. */
const prose = (length: number) =>
  Array.from({ length }, () => String.fromCharCode(0x4e00 + 3000 * Math.random() ** 3)).join("");
const turns = (count: number, length: number) =>
  Array.from({ length: count }, () => ({ ask: prose(length), answer: prose(80) }));
const CROWD = ["a", "b", "c", "d", "e"];

for (let n = 0; n < COUNT; n++)
  await seed({ id: `old-${n}`, at: Date.now() - (n < IDLE ? 40 : 1) * DAY, turns: turns(2, 15) });
for (const id of ["long", "leaving", ...CROWD]) await seed({ id, at: Date.now(), turns: turns(20, 2000) });
await rig.db.engine.scrub();

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** A stall is the gap between two ticks of a timer. Processor time leaves out other programs, and the disk. */
async function measure(name: string, work: () => Promise<unknown>) {
  const start = { clock: performance.now(), cpu: cpuMs() };
  const longest = { clock: 0, cpu: 0 };
  let last = start;
  const timer = setInterval(() => {
    const now = { clock: performance.now(), cpu: cpuMs() };
    for (const key of ["clock", "cpu"]) longest[key] = Math.max(longest[key], now[key] - last[key]);
    last = now;
  }, 2);
  const before = performance.eventLoopUtilization();
  await work();
  await sleep(5);
  clearInterval(timer);
  const busy = performance.eventLoopUtilization(before).utilization * 100;
  console.log(
    `${name}: longest stall ${longest.clock.toFixed(0)} ms (${longest.cpu.toFixed(0)} ms of processor time),`,
    `${((last.clock - start.clock) / 1000).toFixed(1)} s in all, ${busy.toFixed(0)}% busy`,
  );
}

await measure("a conversation of 20 longest messages", () => eraseConversation(rig.db, "long"));
await measure("five of them at once", () => Promise.all(CROWD.map((id) => eraseConversation(rig.db, id))));
await measure("a shopper with one", () => eraseShopper(rig.db, "leaving"));
await measure(`retention of ${IDLE} conversations`, () => applyRetention(rig.runtime));
rig.close();
