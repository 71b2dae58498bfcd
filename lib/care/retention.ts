import { setImmediate } from "node:timers/promises";
import { eraseIdleConversations, eraseIdleRemains } from "@/db/shopper-data";
import type { Runtime } from "@/lib/runtime/runtime";

const DAY_MS = 86_400_000;
/** Small, so that a message never waits long for the writer. */
const BATCH = 20;

/** Erases what is older than `retentionDays`, if that is set. */
export async function applyRetention({ db, config, now, chat }: Runtime): Promise<void> {
  const { retentionDays } = config.current().config;
  if (!retentionDays) return;
  const cutoff = now() - retentionDays * DAY_MS;
  while ((await eraseIdleConversations(db, cutoff, BATCH)) === BATCH) {
    await setImmediate();
    if (chat.closing) return;
  }
  await eraseIdleRemains(db, cutoff);
}
