// Who may do what in the console, and the log of what they did.
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import { appendAuditEntry, listAuditDetails } from "@/db/console/audit-log";
import type { Account, Role } from "@/db/schema/chat/records";
import { errorResponse } from "./http/error-response";
import { isOwnOrigin } from "./http/origins";
import { getRuntime } from "./runtime/runtime";

export const currentAccount = cache(async (): Promise<Account | null> => {
  const requestHeaders = await headers();
  return (await getRuntime().auth()).accountOf(requestHeaders);
});

/** The owner may do whatever staff may. */
function hasRole(account: Account, role: Role): boolean {
  return role === "staff" || account.role === "owner";
}

/** The first line of every page and action. `returnTo` is the page to reopen after signing in. */
export async function requireAccount(role: Role, returnTo?: string): Promise<Account> {
  const account = await currentAccount();
  if (!account) redirect(returnTo ? `/admin/login?next=${encodeURIComponent(returnTo)}` : "/admin/login");
  if (!hasRole(account, role)) redirect("/admin/forbidden");
  return account;
}

/** Wraps a route handler under /admin in the same check, answering 401 or 403. */
export function accountRoute<Context>(
  role: Role,
  handle: (request: Request, account: Account, context: Context) => Promise<Response>,
): (request: Request, context: Context) => Promise<Response> {
  return async (request, context) => {
    // Only the console's own pages: `shop.origins` has no say here.
    if (!isOwnOrigin(request.headers, getRuntime().config.current().config))
      return errorResponse(403, "origin_not_allowed", "后台不接受其他网站发来的请求。");
    const account = await currentAccount();
    if (!account) return errorResponse(401, "login_required", "请先登录后台。");
    if (!hasRole(account, role)) return errorResponse(403, "owner_only", "只有店主可以进行这项操作。");
    const response = await handle(request, account, context);
    response.headers.set("Cache-Control", "no-store, no-transform");
    return response;
  };
}

type Actor = Pick<Account, "name" | "username">;

const actorName = ({ name, username }: Actor): string => `${name}（${username}）`;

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

export const REVEAL_MINUTES = 10;
const ACTION = "查看个人信息";

/** `subject` names one record as the log will show it, such as `对话 <id>`. */
export async function reveal(account: Account, subject: string, conversationId?: string): Promise<void> {
  await audit(account, ACTION, subject, conversationId);
}

/** The log is itself the permission, so nothing can be revealed without being logged. */
export async function isRevealed(account: Account, subject: string): Promise<boolean> {
  const { db, now } = getRuntime();
  const after = now() - REVEAL_MINUTES * 60_000;
  return (await listAuditDetails(db, { actor: actorName(account), action: ACTION, after })).includes(subject);
}
