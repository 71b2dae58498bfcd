"use server";
import { z } from "zod";
import { eraseShopperOf } from "@/lib/owner/console/erase-shopper";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { listPath } from "@/lib/owner/console/links";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

export async function eraseShopperData(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ conversation: z.string() }), async ({ conversation }) => {
    if (!(await eraseShopperOf(getRuntime(), conversation))) return failed(CONVERSATION_GONE);
    await audit(account, "删除顾客数据", `对话 ${conversation} 的顾客`);
    return { ...succeeded("已删除这位顾客的对话、申请和记忆。"), next: listPath({}) };
  });
}
