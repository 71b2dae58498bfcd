import { eq, lte, type SQL } from "drizzle-orm";
import { type Database, writeChat } from "../connection/database";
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
  return writeChat(db, () => {
    db.chat
      .delete(loginAttempts)
      .where(lte(loginAttempts.at, attempt.at - limits.windowMs))
      .run();
    const count = (where: SQL): number => db.chat.select().from(loginAttempts).where(where).all().length;
    if (count(eq(loginAttempts.username, attempt.username)) >= limits.perAccount) return false;
    if (count(eq(loginAttempts.address, attempt.address)) >= limits.perAddress) return false;
    db.chat.insert(loginAttempts).values(attempt).run();
    return true;
  });
}

export async function clearLoginAttempts(db: Database, username: string): Promise<void> {
  await writeChat(db, () => db.chat.delete(loginAttempts).where(eq(loginAttempts.username, username)).run());
}
