import type { Account } from "@/db/schema/chat/records";
import { failed, succeeded } from "@/lib/owner/console/forms";
import type { ActionResult } from "@/lib/owner/console/types";
import { audit } from "@/lib/server/console/audit";

/** Answers with an edit's refusal, or logs the edit and confirms it. */
export async function settle(
  account: Account,
  refusal: string | undefined,
  action: string,
  detail = "",
): Promise<ActionResult> {
  if (refusal) return failed(refusal);
  await audit(account, action, detail);
  return succeeded(`已${action}。`);
}
