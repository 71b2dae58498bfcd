import { and, desc, eq, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { savedChecks } from "../schema/chat/console";

/** Passes when the answer to `question` cites the entry whose title is `policy`. */
export type SavedCheck = typeof savedChecks.$inferSelect;

/** Tells apart one question that is asked on several products' pages. */
export const nameOfCheck = ({ question, sku }: SavedCheck): string =>
  sku ? `${question}（${sku}）` : question;

export function saveCheck(db: Database, check: SavedCheck): Promise<void> {
  return db.writeChat("checks", async (tx) => {
    await deleteSavedCheck(tx, check);
    await tx.chat.insert(savedChecks).values(check).run();
  });
}

export async function listSavedChecks(db: Database): Promise<SavedCheck[]> {
  return db.chat.select().from(savedChecks).orderBy(desc(savedChecks.createdAt), sql`rowid`).all();
}

export async function deleteSavedCheck(
  db: Database,
  { question, sku }: Pick<SavedCheck, "question" | "sku">,
): Promise<void> {
  await db.chat
    .delete(savedChecks)
    .where(and(eq(savedChecks.question, question), eq(savedChecks.sku, sku)))
    .run();
}
