import type { Account } from "@/db/schema/chat/records";
import { type ActionResult, failed, succeeded } from "@/lib/owner/console/forms";
import { audit } from "@/lib/server/console-access";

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
