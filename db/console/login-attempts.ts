import { eq, lte, type SQL } from "drizzle-orm";
import type { Database } from "../connection/database";
import { loginAttempts } from "../schema/chat/accounts";

export interface LoginLimits {
  windowMs: number;
  perAccount: number;
  perAddress: number;
}

/** Records an attempt unless a limit is reached. Counting first means that parallel guesses gain nothing. */
export async function admitLoginAttempt(
  db: Database,
  attempt: { username: string; address: string; at: number },
  limits: LoginLimits,
): Promise<boolean> {
  return db.writeChat("accounts", async (tx) => {
    await tx.chat
      .delete(loginAttempts)
      .where(lte(loginAttempts.at, attempt.at - limits.windowMs))
      .run();
    const count = (where: SQL): Promise<number> => tx.chat.$count(loginAttempts, where);
    if ((await count(eq(loginAttempts.username, attempt.username))) >= limits.perAccount) return false;
    if ((await count(eq(loginAttempts.address, attempt.address))) >= limits.perAddress) return false;
    await tx.chat.insert(loginAttempts).values(attempt).run();
    return true;
  });
}

export async function clearLoginAttempts(db: Database, username: string): Promise<void> {
  await db.chat.delete(loginAttempts).where(eq(loginAttempts.username, username)).run();
}
