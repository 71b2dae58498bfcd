import { and, desc, eq, lte, notInArray } from "drizzle-orm";
import type { Database } from "../connection/database";
import { storedValues } from "../schema/chat/settings";
import { type SourceState, sourceNotices, sourceRuns } from "../schema/chat/sources";
import { insertAlert, type NewAlert } from "./alerts";
import { readStoredValue, writeStoredValue } from "./stored-values";

export type StoredRun = typeof sourceRuns.$inferSelect;
export type Notice = typeof sourceNotices.$inferSelect;

const RUNS_KEPT = 50;
const WAIT_MS = 10_000;
const keyOf = (source: string): string => `source:${source}`;
const isRunning = eq(sourceRuns.outcome, "running");

export async function readSourceState(db: Database, source: string): Promise<SourceState> {
  return (await readStoredValue<SourceState>(db, keyOf(source))) ?? {};
}

/** Undefined while another run of that source is under way, in any process. */
export function insertRun(
  db: Database,
  run: Pick<StoredRun, "source" | "mode" | "mayDelist" | "startedAt" | "pid">,
): Promise<StoredRun | undefined> {
  return db.writeChat(`source:${run.source}`, async (tx) => {
    const rival = and(eq(sourceRuns.source, run.source), isRunning);
    if (await tx.chat.select({ id: sourceRuns.id }).from(sourceRuns).where(rival).get()) return undefined;
    return tx.chat
      .insert(sourceRuns)
      .values({ ...run, outcome: "running", seenAt: run.startedAt })
      .returning()
      .get();
  });
}

/** Undefined once the run has been given up, or its source deleted. */
export function touchRun(
  db: Database,
  id: number,
  signs: Pick<StoredRun, "pid" | "seenAt"> & { progress?: string },
): Promise<StoredRun | undefined> {
  const own = and(eq(sourceRuns.id, id), isRunning);
  return db.writeChat(
    `source:${id}`,
    ({ chat }) => chat.update(sourceRuns).set(signs).where(own).returning().get(),
    WAIT_MS,
  );
}

interface Ending extends Pick<StoredRun, "outcome" | "report" | "seenAt"> {
  state?: SourceState;
  /** The last notice that the run has dealt with. */
  noticeId?: number;
  alert?: NewAlert;
}

/** Does nothing to a run that has already ended. */
export function endRun(
  db: Database,
  { id, source }: StoredRun,
  { state, noticeId = 0, alert, ...ending }: Ending,
): Promise<void> {
  const ofSource = eq(sourceRuns.source, source);
  const write = async (tx: Database): Promise<void> => {
    const { chat } = tx;
    const { changes } = await chat
      .update(sourceRuns)
      .set(ending)
      .where(and(eq(sourceRuns.id, id), isRunning))
      .run();
    if (!changes) return;
    const runs = (await listRuns(tx, source)).slice(0, RUNS_KEPT);
    // Of uneventful runs in a row only the last stays, so that they do not push the others out.
    const isRepeat = ending.outcome === "unchanged" && runs[1]?.outcome === "unchanged";
    const kept = runs.flatMap((run, at) => (isRepeat && at === 1 ? [] : run.id));
    await chat
      .delete(sourceRuns)
      .where(and(ofSource, notInArray(sourceRuns.id, kept)))
      .run();
    await chat
      .delete(sourceNotices)
      .where(and(eq(sourceNotices.source, source), lte(sourceNotices.id, noticeId)))
      .run();
    if (state) await writeStoredValue(tx, keyOf(source), state);
    if (alert) await insertAlert(tx, alert);
  };
  return db.writeChat(`source:${source}`, write, WAIT_MS);
}

export async function listRunning(db: Database): Promise<StoredRun[]> {
  return db.chat.select().from(sourceRuns).where(isRunning).all();
}

/** Newest first. */
export async function listRuns(db: Database, source: string): Promise<StoredRun[]> {
  return db.chat
    .select()
    .from(sourceRuns)
    .where(eq(sourceRuns.source, source))
    .orderBy(desc(sourceRuns.id))
    .all();
}

export async function addNotice(db: Database, notice: Omit<Notice, "id">): Promise<void> {
  // In turn, so that notices are committed in the order of their ids.
  await db.writeChat(`source:${notice.source}`, ({ chat }) =>
    chat.insert(sourceNotices).values(notice).run(),
  );
}

/** Oldest first; all of them unless `limit` is given. */
export async function listNotices(db: Database, source: string, limit = -1): Promise<Notice[]> {
  return db.chat
    .select()
    .from(sourceNotices)
    .where(eq(sourceNotices.source, source))
    .orderBy(sourceNotices.id)
    .limit(limit)
    .all();
}

export function forgetSourceRuns(db: Database, source: string): Promise<void> {
  return db.writeChat(`source:${source}`, async (tx) => {
    for (const table of [sourceRuns, sourceNotices])
      await tx.chat.delete(table).where(eq(table.source, source)).run();
    await tx.chat
      .delete(storedValues)
      .where(eq(storedValues.key, keyOf(source)))
      .run();
  });
}
