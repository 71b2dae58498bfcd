"use server";
import { z } from "zod";
import { handBack, sendStaffReply, takeOver } from "@/lib/chat/handoff";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

const target = z.object({ id: z.string() });

export async function takeOverConversation(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, target, async ({ id }) => {
    if (!(await takeOver(getRuntime(), id, account.name))) return failed(CONVERSATION_GONE);
    await audit(account, "接管对话", "", id);
    return succeeded("已接管，助手不会再插话。");
  });
}

export async function replyToShopper(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  const text = z.string().trim().min(1, "请先输入回复的内容。").max(2000, "回复最多 2000 个字");
  return withFields(form, target.extend({ text }), async ({ id, text }) => {
    if (!(await sendStaffReply(getRuntime(), id, account.name, text))) return failed(CONVERSATION_GONE);
    await audit(account, "回复顾客", "", id);
    return succeeded("");
  });
}

export async function handBackConversation(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, target, async ({ id }) => {
    if (!(await handBack(getRuntime(), id))) return failed("这段对话已经交还过了。");
    await audit(account, "交还给助手", "", id);
    return succeeded("已交还，助手会接着回答。");
  });
}
