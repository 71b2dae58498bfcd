// How a run begins and ends. One source has one run at a time, whichever process asks for it.

import { createHash, randomUUID } from "node:crypto";
import { endRun, insertRun, listRunning, readSourceState, type StoredRun } from "@/db/chat/sources";
import type { RunMode, RunOutcome, SourceState } from "@/db/schema/chat/sources";
import type { ChatServices } from "@/lib/chat/services";
import type { SourceConfig } from "@/lib/config/source-schema";
import { describeDelisting, emptyReport } from "./report";
import type { RunReport } from "./types";

export const FAILURES_TO_ALERT = 3;
/** Longer than any one request with its retries. It matters only where a dead run's process id is in use again. */
const SILENT_MS = 20 * 60_000;

export function findSource({ config }: ChatServices, name: string): SourceConfig | undefined {
  const { sources } = config.current().config;
  return Object.hasOwn(sources, name) ? sources[name] : undefined;
}

/** What is known of a source's progress, which starts afresh when it is pointed elsewhere. */
export async function stateOf(
  { db }: ChatServices,
  name: string,
  source: SourceConfig,
): Promise<SourceState> {
  const place =
    source.type === "file"
      ? [source.kind, source.url, source.path, source.nameContains, source.wholeCatalog]
      : source.baseUrl;
  const target = createHash("sha256")
    .update(JSON.stringify([source.type, place]))
    .digest("base64url");
  const state = await readSourceState(db, name);
  return state.target === target ? state : { target };
}

interface Result {
  outcome: RunOutcome;
  report: RunReport;
  state: SourceState;
  noticeId?: number;
}

/** The owner is told once when a source starts to wait for them, and once when it keeps failing. */
export async function finishRun(
  services: ChatServices,
  run: StoredRun,
  { outcome, report, state, noticeId }: Result,
): Promise<void> {
  const { db, now, config } = services;
  const ending = { outcome, report, seenAt: now() };
  if (run.mode === "test") return endRun(db, run, ending);
  const failures =
    outcome === "failed" ? (state.failures ?? 0) + 1 : outcome === "waiting" ? state.failures : 0;
  const held = outcome === "held" && state.last?.outcome !== "held" && report.delisting;
  const reason = held
    ? describeDelisting(held)
    : outcome === "failed" && failures === FAILURES_TO_ALERT && report.message;
  const data = { source: run.source, reason: reason || "", held: !!held };
  await endRun(db, run, {
    ...ending,
    noticeId,
    // A webhook's run does not put off the next scheduled one.
    state: {
      ...state,
      failures,
      last: { at: run.mode === "webhook" ? (state.last?.at ?? 0) : now(), outcome },
    },
    alert: reason
      ? {
          conversationId: null,
          receivers: config.current().config.alerts.map(({ urlEnv }) => urlEnv),
          event: { id: randomUUID(), type: "source.stalled", createdAt: now(), data },
        }
      : undefined,
  });
}

/** Does nothing to a run that has ended by itself. */
export async function giveUpRun(services: ChatServices, run: StoredRun): Promise<void> {
  const source = findSource(services, run.source);
  await finishRun(services, run, {
    outcome: "failed",
    report: emptyReport("同步中途停止了，可能是服务重启或内存不足。下次会重新读取。"),
    state: source ? await stateOf(services, run.source, source) : {},
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Gives the sources that still have a run. */
export async function giveUpDeadRuns(services: ChatServices): Promise<string[]> {
  const live: string[] = [];
  for (const run of await listRunning(services.db)) {
    if (isAlive(run.pid) && services.now() - run.seenAt < SILENT_MS) live.push(run.source);
    else await giveUpRun(services, run);
  }
  return live;
}

export interface RunOrder {
  mode: RunMode;
  mayDelist?: number;
}

/** Undefined while the source already has a run. */
export async function beginRun(
  services: ChatServices,
  source: string,
  { mode, mayDelist = 0 }: RunOrder,
): Promise<StoredRun | undefined> {
  await giveUpDeadRuns(services);
  return insertRun(services.db, { source, mode, mayDelist, startedAt: services.now(), pid: process.pid });
}
