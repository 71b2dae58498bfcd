"use server";
// The only actions that need no login.
import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { listAccounts } from "@/db/console/accounts";
import { attemptSignIn, createAccount, newAccountSchema, usernameSchema } from "@/lib/owner/console/accounts";
import { type ActionResult, failed, withFields } from "@/lib/owner/console/forms";
import { isSetupToken } from "@/lib/owner/console/owner-setup";
import { SESSION_COOKIE } from "@/lib/owner/console/session-cookie";
import { audit } from "@/lib/server/console-access";
import { clientAddress } from "@/lib/server/http/client-address";
import { getRuntime } from "@/lib/server/runtime/runtime";

const signInSchema = z.object({
  username: usernameSchema,
  password: z.string(),
  next: z
    .string()
    .regex(/^\/admin(\/[\w%-][\w.:%-]*)+$/)
    .catch("/admin"),
});

export async function signIn(form: FormData): Promise<ActionResult> {
  return withFields(form, signInSchema, async ({ username, password, next }) => {
    const runtime = getRuntime();
    const request = await headers();
    const address = clientAddress(runtime, request);
    const outcome = await attemptSignIn(runtime, { username, password, address });
    if ("refusal" in outcome) return failed(outcome.refusal);
    // The browser's own Origin tells whether it speaks https, whatever a proxy forwards.
    const secure = request.get("origin")?.startsWith("https:");
    (await cookies()).set({ ...SESSION_COOKIE, ...outcome.cookie, httpOnly: true, sameSite: "lax", secure });
    const account = (await listAccounts(runtime.db)).find((one) => one.username === username);
    if (account) await audit(account, "登录", `来自 ${address}`);
    redirect(next);
  });
}

export async function createOwner(form: FormData): Promise<ActionResult> {
  return withFields(form, newAccountSchema.extend({ token: z.string() }), async (fields) => {
    const runtime = getRuntime();
    const created =
      (await isSetupToken(runtime, fields.token)) && (await createAccount(runtime, "owner", fields));
    if (!created) return failed("这个链接已经失效。如果店主账号已经创建，请直接登录。");
    await audit(fields, "创建店主账号");
    return signIn(form);
  });
}

export async function signOut(): Promise<void> {
  await (await getRuntime().auth()).signOut(await headers());
  (await cookies()).delete(SESSION_COOKIE);
  redirect("/admin/login");
}
