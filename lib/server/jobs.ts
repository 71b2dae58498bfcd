import { discardUnsentPhotos } from "@/db/chat/photos";
import { deliverAlerts } from "@/lib/chat/alerts/deliver-alerts";
import { checkHandoffWaits } from "@/lib/chat/handoff-waits";
import { pushNews } from "@/lib/chat/news";
import { forgetOldWindows } from "@/lib/chat/rate-limiter";
import { applyRetention } from "@/lib/chat/retention";
import { interruptOrphans } from "@/lib/chat/running-replies";
import { DAY_MS } from "@/lib/config/time-zone";
import { discardOldUploads } from "@/lib/importing/console/uploads";
import { startDueRuns } from "@/lib/importing/sources/schedule";
import type { Runtime } from "./runtime/runtime";

export interface Job {
  name: string;
  /** The pause between the end of one run and the start of the next. */
  everyMs: number;
  /** Of several servers, only one runs it. */
  once?: boolean;
  run(runtime: Runtime): Promise<unknown>;
}

/** How soon a server looks again whether it should take a job over. */
const STANDBY_MS = 1_000;

export const JOBS: Job[] = [
  { name: "models", everyMs: 5_000, run: ({ models, config }) => models.refresh(config.current()) },
  // Not awaited: a download may take minutes, and a change of settings must be able to cut it short.
  { name: "encoder", everyMs: 1_000, run: async ({ encoders }) => void encoders.start() },
  { name: "vectors", everyMs: 1_000, run: ({ meaning }) => meaning.catchUp({ tidy: true }) },
  { name: "alerts", everyMs: 1_000, once: true, run: deliverAlerts },
  { name: "sources", everyMs: 1_000, once: true, run: startDueRuns },
  { name: "news", everyMs: 300, run: pushNews },
  { name: "handoff-waits", everyMs: 5_000, once: true, run: checkHandoffWaits },
  { name: "retention", everyMs: 3_600_000, once: true, run: applyRetention },
  {
    name: "unsent-photos",
    everyMs: 3_600_000,
    once: true,
    run: ({ db, now }) => discardUnsentPhotos(db, now() - DAY_MS),
  },
  { name: "uploads", everyMs: 600_000, run: discardOldUploads },
  { name: "settings", everyMs: 1_000, run: (runtime) => runtime.shareSettings() },
  // On every server, since each alone knows which of its own replies it could not store.
  { name: "orphans", everyMs: 2_000, run: (runtime) => interruptOrphans(runtime) },
  {
    name: "rate-windows",
    everyMs: 60_000,
    once: true,
    run: async ({ db, now }) => db.peers.shared && forgetOldWindows(db, now()),
  },
];

/** Runs each job now and again until the server closes. A failed run is logged, and the next one still comes. */
export function startJobs(runtime: Runtime, jobs: Job[]): void {
  const repeat = async (job: Job): Promise<void> => {
    if (runtime.chat.closing) return;
    const { peers } = runtime.db;
    let pauseMs = STANDBY_MS;
    try {
      if (peers.isConnected() && (!job.once || (await peers.leads(job.name)))) {
        pauseMs = job.everyMs;
        await job.run(runtime);
      }
    } catch (err) {
      runtime.log.error({ err, job: job.name }, "job failed");
    }
    setTimeout(repeat, pauseMs, job).unref();
  };
  for (const job of jobs) void repeat(job);
}
