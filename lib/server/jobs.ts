import { discardUnsentPhotos } from "@/db/chat/photos";
import { deliverAlerts } from "@/lib/chat/alerts/deliver-alerts";
import { checkHandoffWaits } from "@/lib/chat/handoff-waits";
import { pushNews } from "@/lib/chat/news";
import { applyRetention } from "@/lib/chat/retention";
import { DAY_MS } from "@/lib/config/time-zone";
import { discardOldUploads } from "@/lib/importing/console/uploads";
import { startDueRuns } from "@/lib/importing/sources/schedule";
import type { Runtime } from "./runtime/runtime";

export interface Job {
  name: string;
  /** The pause between the end of one run and the start of the next. */
  everyMs: number;
  run(runtime: Runtime): Promise<unknown>;
}

export const JOBS: Job[] = [
  { name: "models", everyMs: 5_000, run: ({ models, config }) => models.refresh(config.current()) },
  // Not awaited: a download may take minutes, and a change of settings must be able to cut it short.
  { name: "encoder", everyMs: 1_000, run: async ({ encoders }) => void encoders.start() },
  { name: "vectors", everyMs: 1_000, run: ({ meaning }) => meaning.catchUp({ tidy: true }) },
  { name: "alerts", everyMs: 1_000, run: deliverAlerts },
  { name: "sources", everyMs: 1_000, run: startDueRuns },
  { name: "news", everyMs: 300, run: pushNews },
  { name: "handoff-waits", everyMs: 5_000, run: checkHandoffWaits },
  { name: "retention", everyMs: 3_600_000, run: applyRetention },
  {
    name: "unsent-photos",
    everyMs: 3_600_000,
    run: ({ db, now }) => discardUnsentPhotos(db, now() - DAY_MS),
  },
  { name: "uploads", everyMs: 600_000, run: ({ home, now }) => discardOldUploads(home, now()) },
];

/** Runs each job now and again until the server closes. A failed run is logged, and the next one still comes. */
export function startJobs(runtime: Runtime, jobs: Job[]): void {
  const repeat = async (job: Job): Promise<void> => {
    if (runtime.chat.closing) return;
    try {
      await job.run(runtime);
    } catch (err) {
      runtime.log.error({ err, job: job.name }, "job failed");
    }
    setTimeout(repeat, job.everyMs, job).unref();
  };
  for (const job of jobs) void repeat(job);
}
