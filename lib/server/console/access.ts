import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Account, Role } from "@/db/schema/chat/records";
import { errorResponse } from "../http/error-response";
import { isOwnOrigin } from "../http/origins";
import { getRuntime } from "../runtime/runtime";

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
