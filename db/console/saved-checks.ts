import { desc, eq } from "drizzle-orm";
import type { Database } from "../database";
import { savedChecks } from "../schema/chat/console";
import { writeChat } from "../write-chat";

/** Passes when the answer to `question` cites the policy entry whose question is `policy`. */
export type SavedCheck = typeof savedChecks.$inferSelect;

export async function saveCheck(db: Database, check: SavedCheck): Promise<void> {
  await writeChat(db, () =>
    db.chat
      .insert(savedChecks)
      .values(check)
      .onConflictDoUpdate({ target: savedChecks.question, set: check })
      .run(),
  );
}

export async function listSavedChecks(db: Database): Promise<SavedCheck[]> {
  return db.chat.select().from(savedChecks).orderBy(desc(savedChecks.createdAt)).all();
}

export async function deleteSavedCheck(db: Database, question: string): Promise<void> {
  await writeChat(db, () => db.chat.delete(savedChecks).where(eq(savedChecks.question, question)).run());
}
