import { appendAuditEntry } from "@/db/console/audit-log";
import type { Account } from "@/db/schema/chat/records";
import { getRuntime } from "../runtime/runtime";

type Actor = Pick<Account, "name" | "username">;

export const actorName = ({ name, username }: Actor): string => `${name}（${username}）`;

/** Logs what someone did, as the owner will read it. Neither text may hold a secret or a shopper's details. */
export async function audit(
  account: Actor,
  action: string,
  detail = "",
  conversationId?: string,
): Promise<void> {
  const { db, now } = getRuntime();
  await appendAuditEntry(db, { at: now(), actor: actorName(account), action, detail, conversationId });
}
