"use server";
import { z } from "zod";
import { createApiKey, revokeApiKey } from "@/db/chat/api-keys";
import { editHome } from "@/lib/config/edit-home";
import { type ActionResult, failed, withFields } from "@/lib/owner/console/forms";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { settle } from "../_parts/settle";

const keySchema = z.object({
  name: z.string().trim().min(1, "请写上用途。").max(40, "用途不能超过 40 字。"),
});
const secretSchema = z.object({
  secret: z.string().trim().min(32, "签名密钥至少要 32 位，太短容易被猜到。"),
});

export async function createKey(form: FormData): Promise<ActionResult & { key?: string }> {
  const account = await requireAccount("owner");
  return withFields(form, keySchema, async ({ name }) => {
    const { db, now } = getRuntime();
    const { id, key } = await createApiKey(db, name, now());
    return { ...(await settle(account, undefined, "创建 API 密钥", `${name}（${id}）`)), key };
  });
}

export async function revokeKey(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ id: z.string() }), async ({ id }) => {
    const found = await revokeApiKey(getRuntime().db, id);
    return settle(account, found ? undefined : "这个密钥已经作废了。", "作废 API 密钥", id);
  });
}

export async function saveIdentitySecret(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, secretSchema, async ({ secret }) => {
    const runtime = getRuntime();
    if (runtime.config.isSetByProcess("DAOGOU_IDENTITY_SECRET"))
      return failed("没有保存：服务器的环境变量已经设置了它，在这里填写不会生效。");
    return settle(
      account,
      editHome(runtime, { env: { DAOGOU_IDENTITY_SECRET: secret } }),
      "保存登录签名密钥",
    );
  });
}
