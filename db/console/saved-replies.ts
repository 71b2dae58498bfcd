import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { savedReplies } from "../schema/chat/console";

export type SavedReply = typeof savedReplies.$inferSelect;

export async function listSavedReplies(db: Database): Promise<SavedReply[]> {
  return db.chat.select().from(savedReplies).orderBy(savedReplies.id).all();
}

export async function addSavedReply(db: Database, text: string): Promise<void> {
  await db.chat.insert(savedReplies).values({ text }).onConflictDoNothing().run();
}

export async function deleteSavedReply(db: Database, id: number): Promise<void> {
  await db.chat.delete(savedReplies).where(eq(savedReplies.id, id)).run();
}
