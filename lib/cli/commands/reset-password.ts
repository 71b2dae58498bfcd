import { randomBytes } from "node:crypto";
import { listAccounts } from "@/db/console/accounts";
import { appendAuditEntry } from "@/db/console/audit-log";
import { setPassword, usernameSchema } from "@/lib/owner/console/accounts";
import { openHome } from "../open-home";

/** The password is made here, not given, so that it never lands in a shell's history. */
export async function resetPassword(username?: string): Promise<void> {
  const runtime = await openHome();
  const accounts = await listAccounts(runtime.db);
  if (accounts.length === 0) throw new Error("还没有任何账号。启动服务后，打开它显示的链接来创建店主账号。");
  const wanted = usernameSchema.safeParse(username).data;
  const account = accounts.find((one) => (username ? one.username === wanted : one.role === "owner"));
  if (!account) {
    throw new Error(
      `没有登录名为 ${username} 的账号。现有账号：${accounts.map((one) => one.username).join("、")}`,
    );
  }
  const password = randomBytes(12).toString("base64url");
  await setPassword(runtime, account, password);
  const entry = { actor: "命令行", action: "重置密码", detail: account.username };
  await appendAuditEntry(runtime.db, { ...entry, at: runtime.now() });
  console.log(
    `登录名：${account.username}\n新密码：${password}\n这个账号已在所有设备上退出。登录后可在“修改密码”里换成好记的密码。`,
  );
}
