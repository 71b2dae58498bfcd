"use server";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { z } from "zod";
import { requireAccount } from "@/lib/console/access";
import { attemptSignIn, passwordSchema, setPassword } from "@/lib/console/accounts";
import { audit } from "@/lib/console/audit";
import { failed, withFields } from "@/lib/console/forms";
import type { ActionResult } from "@/lib/console/types";
import { clientAddress } from "@/lib/http/client-address";
import { getRuntime } from "@/lib/runtime/runtime";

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
