import { createApiKey, listApiKeys, revokeApiKey } from "@/db/chat/api-keys";
import { formatTime } from "@/lib/config/time-zone";
import { shopOf } from "@/lib/shop/shop";
import { openHome } from "../open-home";

export async function keys(action: "create" | "list" | "revoke", argument?: string): Promise<void> {
  const { db, now, settings } = shopOf(await openHome());
  if (action === "create") {
    console.log((await createApiKey(db, argument ?? "未命名", now())).key);
    console.error("密钥只显示这一次，请立即保存。");
  } else if (action === "revoke") {
    if (!(await revokeApiKey(db, argument ?? "")))
      throw new Error("没有这个编号的密钥。可以用 daogou keys list 查看。");
    console.log("密钥已作废。");
  } else {
    const lines = (await listApiKeys(db)).map(
      ({ id, name, lastUsedAt }) =>
        `${id}  ${name}  ${lastUsedAt ? `最近使用 ${formatTime(lastUsedAt, settings.timeZone)}` : "从未使用"}`,
    );
    console.log(lines.join("\n") || "还没有密钥。");
  }
}
