"use server";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { attemptSignIn, passwordSchema, setPassword } from "@/lib/owner/console/accounts";
import { type ActionResult, failed, withFields } from "@/lib/owner/console/forms";
import { audit, requireAccount } from "@/lib/server/console-access";
import { clientAddress } from "@/lib/server/http/client-address";
import { getRuntime } from "@/lib/server/runtime/runtime";

export async function changePassword(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, z.object({ current: z.string(), password: passwordSchema }), async (fields) => {
    const runtime = getRuntime();
    const address = clientAddress(runtime, await headers());
    const proof = await attemptSignIn(runtime, {
      username: account.username,
      password: fields.current,
      address,
    });
    if ("refusal" in proof) return failed(proof.refusal);
    await setPassword(runtime, account, fields.password);
    await audit(account, "修改密码");
    redirect("/admin/login?changed=1");
  });
}
