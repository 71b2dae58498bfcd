// The audit log is itself the permission, so nothing can be revealed without being logged.
import { listAuditDetails } from "@/db/console/audit-log";
import type { Account } from "@/db/schema/chat/records";
import { getRuntime } from "../runtime/runtime";
import { actorName, audit } from "./audit";

export const REVEAL_MINUTES = 10;
const ACTION = "查看个人信息";

/** `subject` names one record as the log will show it, such as `对话 <id>`. */
export async function reveal(account: Account, subject: string, conversationId?: string): Promise<void> {
  await audit(account, ACTION, subject, conversationId);
}

export async function isRevealed(account: Account, subject: string): Promise<boolean> {
  const { db, now } = getRuntime();
  const after = now() - REVEAL_MINUTES * 60_000;
  return (await listAuditDetails(db, { actor: actorName(account), action: ACTION, after })).includes(subject);
}
