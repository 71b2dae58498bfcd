import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { synonyms } from "../schema/shop/catalog";

/** A search for `word` also looks for `meaning`. */
export type Synonym = typeof synonyms.$inferSelect;

export async function saveSynonym(tx: Database, synonym: Synonym): Promise<void> {
  tx.shop.insert(synonyms).values(synonym).onConflictDoUpdate({ target: synonyms.word, set: synonym }).run();
}

export async function deleteSynonym(tx: Database, word: string): Promise<void> {
  tx.shop.delete(synonyms).where(eq(synonyms.word, word)).run();
}

export async function listSynonyms(db: Database): Promise<Synonym[]> {
  return db.shop.select().from(synonyms).orderBy(synonyms.word).all();
}
