// When sources run. Each run is a process of its own, so that the server goes on answering shoppers.

import { spawn } from "node:child_process";
import { join } from "node:path";
import { listNotices } from "@/db/chat/sources";
import type { RunMode, SourceState } from "@/db/schema/chat/sources";
import type { ChatServices } from "@/lib/chat/services";
import type { SourceConfig } from "@/lib/config/source-schema";
import type { Folders } from "@/lib/config/types";
import { beginRun, giveUpDeadRuns, giveUpRun, type RunOrder, stateOf } from "./runs";

const MINUTE_MS = 60_000;
const RETRY_MINUTES = 5;

/** False while the source already has a run. Its end is not waited for. */
export async function startRun(
  services: ChatServices & Folders,
  source: string,
  order: RunOrder,
): Promise<boolean> {
  const run = await beginRun(services, source, order);
  if (!run) return false;
  const script = join(/* turbopackIgnore: true */ services.packageRoot, "dist", "source-worker.js");
  // Its input closes when this process ends, however it ends, and the worker then stops.
  const worker = spawn(process.execPath, [script, `${run.id}`], {
    env: { ...process.env, DAOGOU_HOME: services.home },
    stdio: ["pipe", "ignore", "inherit"],
    windowsHide: true,
  });
  const ended = (): void =>
    void giveUpRun(services, run).catch((err) => services.log.error({ err }, "run not closed"));
  worker.once("error", ended).once("exit", ended);
  return true;
}

export function nextRunAt({ everyMinutes }: SourceConfig, { last, failures }: SourceState): number {
  const minutes = last?.outcome === "waiting" ? 1 : failures ? RETRY_MINUTES * failures : Infinity;
  return last ? last.at + Math.min(minutes, everyMinutes) * MINUTE_MS : 0;
}

export async function dueRuns(services: ChatServices): Promise<{ source: string; mode: RunMode }[]> {
  const busy = await giveUpDeadRuns(services);
  const due: { source: string; mode: RunMode }[] = [];
  for (const [name, source] of Object.entries(services.config.current().config.sources)) {
    if (source.paused || busy.includes(name)) continue;
    const state = await stateOf(services, name, source);
    // While a source fails or waits for the owner, notices wait for its next scheduled run.
    const isSound = !state.failures && state.fullAt;
    if (nextRunAt(source, state) <= services.now()) due.push({ source: name, mode: "changes" });
    else if (isSound && (await listNotices(services.db, name, 1))[0])
      due.push({ source: name, mode: "webhook" });
  }
  return due;
}

export async function startDueRuns(services: ChatServices & Folders): Promise<void> {
  for (const { source, mode } of await dueRuns(services)) await startRun(services, source, { mode });
}
