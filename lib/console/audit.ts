import { appendAuditEntry } from "@/db/console/audit-log";
import { getRuntime } from "@/lib/runtime/runtime";
import type { Account } from "./types";

/** Logs what someone did, as the owner will read it. Neither text may hold a secret or a shopper's details. */
export async function audit(
  account: Pick<Account, "name" | "username">,
  action: string,
  detail = "",
  conversationId?: string,
): Promise<void> {
  const { db, now } = getRuntime();
  const actor = `${account.name}（${account.username}）`;
  await appendAuditEntry(db, { at: now(), actor, action, detail, conversationId });
}
