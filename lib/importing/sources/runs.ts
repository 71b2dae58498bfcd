// How a run begins and ends. One source has one run at a time, whichever process asks for it.

import { createHash, randomUUID } from "node:crypto";
import { endRun, insertRun, listRunning, readSourceState, type StoredRun } from "@/db/chat/sources";
import type { RunMode, RunOutcome, SourceState } from "@/db/schema/chat/sources";
import type { ChatServices } from "@/lib/chat/services";
import type { SourceConfig } from "@/lib/config/source-schema";
import { describeDelisting, emptyReport } from "./report";
import type { RunReport } from "./types";

export const FAILURES_TO_ALERT = 3;
const WAITS_TO_ALERT = 30;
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

/** What the owner should hear of, by name. */
function troubleIn({ outcome, report, state }: Result): [string, string] | undefined {
  const { delisting, message = "", skipped, parts, problems } = report;
  const { failures = 0, waits = 0 } = state;
  if (delisting) return ["held", describeDelisting(delisting)];
  if (failures >= FAILURES_TO_ALERT) return ["failing", `已连续 ${failures} 次失败。${message}`];
  if (waits >= WAITS_TO_ALERT) return ["waiting", "文件一直在变化，读不到完整的内容。"];
  const read = parts.reduce((sum, part) => sum + part.created + part.updated + part.unchanged, 0);
  return outcome === "done" && skipped >= 5 && skipped > read / 4
    ? ["skipping", `有 ${skipped} 条记录读不了，如${problems[0]}`]
    : undefined;
}

/** The owner is told of each trouble once. */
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
  const waits = outcome === "waiting" ? (state.waits ?? 0) + 1 : 0;
  const [trouble, reason = ""] = troubleIn({ outcome, report, state: { failures, waits } }) ?? [];
  const isSound = !trouble && run.mode !== "webhook" && (outcome === "done" || outcome === "unchanged");
  const told = isSound ? [] : (state.told ?? []);
  const isNews = trouble && !told.includes(trouble);
  const data = { source: run.source, reason, held: trouble === "held" };
  await endRun(db, run, {
    ...ending,
    noticeId,
    state: {
      ...state,
      failures,
      waits,
      told: isNews ? [...told, trouble] : told,
      // A webhook's run does not put off the next scheduled one.
      last: { at: run.mode === "webhook" ? (state.last?.at ?? 0) : now(), outcome },
    },
    alert: isNews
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

/** Gives the sources that still have a run. */
export async function giveUpDeadRuns(services: ChatServices): Promise<string[]> {
  const live: string[] = [];
  for (const run of await listRunning(services.db)) {
    if ((await services.db.peers.isAlive(run.pid)) && services.now() - run.seenAt < SILENT_MS)
      live.push(run.source);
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
  return insertRun(services.db, {
    source,
    mode,
    mayDelist,
    startedAt: services.now(),
    pid: services.db.peers.id,
  });
}
