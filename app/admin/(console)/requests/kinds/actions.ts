"use server";

import { deleteRequestKind } from "@/db/shop/request-kinds";
import { type ActionResult, failed, succeeded } from "@/lib/owner/console/forms";
import { saveRequestKindForm, storeRequestKind } from "@/lib/owner/console/request-kinds";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { READY_KINDS } from "@/lib/shop/requests/ready-kinds";
import { shopOf } from "@/lib/shop/shop";

export async function saveKind(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const result = await saveRequestKindForm(shopOf(getRuntime()), form);
  if (result.ok) await audit(account, "保存申请类型", `${form.get("name")}`);
  return result;
}

export async function addReadyKind(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const kind = READY_KINDS.find(({ name }) => name === form.get("name"));
  if (!kind) return failed("没有这个模板，请刷新页面。");
  const result = await storeRequestKind(shopOf(getRuntime()), kind);
  if (result.ok) await audit(account, "保存申请类型", kind.name);
  return result;
}

export async function removeKind(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const name = `${form.get("name")}`;
  if (!(await getRuntime().db.writeShop((tx) => deleteRequestKind(tx, name))))
    return failed("它已经被删除了。");
  await audit(account, "删除申请类型", name);
  return succeeded("已删除。已经提交的申请不受影响。");
}
