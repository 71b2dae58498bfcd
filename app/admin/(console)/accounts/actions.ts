"use server";
import { z } from "zod";
import { deleteStaffAccount, listAccounts } from "@/db/console/accounts";
import type { Account } from "@/db/schema/chat/records";
import { createAccount, newAccountSchema, passwordSchema, setPassword } from "@/lib/owner/console/accounts";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

const GONE = "这个客服账号已经不存在。";

async function findStaff(id: string): Promise<Account | undefined> {
  return (await listAccounts(getRuntime().db)).find((one) => one.id === id && one.role === "staff");
}

export async function addStaff(form: FormData): Promise<ActionResult> {
  const owner = await requireAccount("owner");
  return withFields(form, newAccountSchema, async (fields) => {
    if (!(await createAccount(getRuntime(), "staff", fields))) return failed("这个登录名已经有人用了。");
    await audit(owner, "添加客服账号", fields.username);
    return succeeded(`已添加 ${fields.name}，请把登录名和密码告诉对方。`);
  });
}

export async function resetStaffPassword(form: FormData): Promise<ActionResult> {
  const owner = await requireAccount("owner");
  return withFields(
    form,
    z.object({ id: z.string(), password: passwordSchema }),
    async ({ id, password }) => {
      const staff = await findStaff(id);
      if (!staff) return failed(GONE);
      await setPassword(getRuntime(), staff, password);
      await audit(owner, "重置密码", staff.username);
      return succeeded(`已重置，${staff.name} 需要用新密码重新登录。`);
    },
  );
}

export async function removeStaff(form: FormData): Promise<ActionResult> {
  const owner = await requireAccount("owner");
  const staff = await findStaff(String(form.get("id")));
  if (!staff) return failed(GONE);
  await deleteStaffAccount(getRuntime().db, staff.id);
  await audit(owner, "删除客服账号", staff.username);
  return succeeded(`已删除 ${staff.name} 的账号。`);
}
