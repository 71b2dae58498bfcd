import { randomUUID } from "node:crypto";
import { and, asc, eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { accounts, credentials, loginAttempts, sessions } from "../schema/chat/accounts";
import type { Account } from "../schema/chat/records";

export async function listAccounts(db: Database): Promise<Account[]> {
  const { id, username, name, role } = accounts;
  return db.chat
    .select({ id, username, name, role })
    .from(accounts)
    .orderBy(asc(role), asc(accounts.createdAt))
    .all();
}

/** False when the name is taken, or when it would be a second owner. */
export async function insertAccount(
  db: Database,
  account: Omit<Account, "id">,
  passwordHash: string,
  at: number,
): Promise<boolean> {
  const id = randomUUID();
  const times = { createdAt: new Date(at), updatedAt: new Date(at) };
  const rival =
    account.role === "owner" ? eq(accounts.role, "owner") : eq(accounts.username, account.username);
  return db.writeChat("accounts", async (tx) => {
    if (await tx.chat.select().from(accounts).where(rival).get()) return false;
    // better-auth wants an address for every account. Nothing is ever mailed.
    await tx.chat
      .insert(accounts)
      .values({ id, ...account, email: `${id}@daogou.invalid`, ...times })
      .run();
    await tx.chat
      .insert(credentials)
      .values({ id, userId: id, accountId: id, providerId: "credential", password: passwordHash, ...times })
      .run();
    return true;
  });
}

/** Also ends the account's sessions and lifts its lock. */
export async function replacePassword(db: Database, account: Account, passwordHash: string): Promise<void> {
  await db.writeChat("accounts", async (tx) => {
    await tx.chat
      .update(credentials)
      .set({ password: passwordHash })
      .where(eq(credentials.userId, account.id))
      .run();
    await tx.chat.delete(sessions).where(eq(sessions.userId, account.id)).run();
    await tx.chat.delete(loginAttempts).where(eq(loginAttempts.username, account.username)).run();
  });
}

export async function deleteStaffAccount(db: Database, id: string): Promise<void> {
  await db.chat
    .delete(accounts)
    .where(and(eq(accounts.id, id), eq(accounts.role, "staff")))
    .run();
}
