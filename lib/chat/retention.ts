import { eraseIdle } from "@/db/chat/erasure";
import { DAY_MS } from "@/lib/config/time-zone";
import type { ChatServices } from "./services";

/** Nobody waits for it, so it takes a fifth of the process's time at most. */
const REST = 3;

/** Erases what is older than `retentionDays`, if that is set. Changing the setting ends a run. */
export async function applyRetention({ db, config, now, chat }: ChatServices): Promise<void> {
  const { retentionDays } = config.current().config;
  if (!retentionDays) return;
  const stopped = (): boolean => chat.closing || config.current().config.retentionDays !== retentionDays;
  await eraseIdle(db, now() - retentionDays * DAY_MS, { rest: REST, stopped });
}
