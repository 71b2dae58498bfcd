import { z } from "zod";
import { insertAccount, replacePassword } from "@/db/console/accounts";
import { admitLoginAttempt, clearLoginAttempts } from "@/db/console/login-attempts";
import type { Account, Role } from "@/db/schema/chat/records";
import type { OwnerServices } from "../services";
import type { SessionCookie } from "./types";

const LOGIN_LIMITS = { windowMs: 15 * 60_000, perAccount: 5, perAddress: 20 };

export const usernameSchema = z
  .string()
  .normalize("NFKC")
  .trim()
  .toLowerCase()
  .regex(/^[\p{L}\p{N}@._+-]{2,60}$/u, "登录名应为 2 到 60 个字，可用汉字、字母、数字或邮箱，不能有空格");

export const passwordSchema = z.string().min(8, "密码至少 8 位").max(128, "密码最多 128 位");

export const newAccountSchema = z.object({
  name: z.string().trim().min(1, "请填写称呼").max(20, "称呼最多 20 个字"),
  username: usernameSchema,
  password: passwordSchema,
});

/** False when the name is taken or the shop already has its owner. */
export async function createAccount(
  services: OwnerServices,
  role: Role,
  { name, username, password }: z.infer<typeof newAccountSchema>,
): Promise<boolean> {
  const hash = await (await services.auth()).hashPassword(password);
  return insertAccount(services.db, { name, username, role }, hash, services.now());
}

/** Signs the account out everywhere. */
export async function setPassword(
  services: OwnerServices,
  account: Account,
  password: string,
): Promise<void> {
  await replacePassword(services.db, account, await (await services.auth()).hashPassword(password));
}

/** An unknown name is refused, and locked, exactly as a wrong password is. */
export async function attemptSignIn(
  services: OwnerServices,
  { username, password, address }: { username: string; password: string; address: string },
): Promise<{ cookie: SessionCookie } | { refusal: string }> {
  if (!(await admitLoginAttempt(services.db, { username, address, at: services.now() }, LOGIN_LIMITS))) {
    return { refusal: `尝试次数过多，请 ${LOGIN_LIMITS.windowMs / 60_000} 分钟后再试。` };
  }
  const cookie = await (await services.auth()).signIn(username, password);
  if (!cookie) return { refusal: "登录名或密码不正确。" };
  await clearLoginAttempts(services.db, username);
  return { cookie };
}
