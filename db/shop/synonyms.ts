import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { recordSaver } from "../connection/statements";
import { synonyms } from "../schema/shop/catalog";
import { deleteLearned, markEdition } from "./shop-meta";

/** A search for `word` also looks for `meaning`. */
export type Synonym = typeof synonyms.$inferSelect;

const upsert = recordSaver(synonyms, "word");

export async function saveSynonym(tx: Database, synonym: Synonym): Promise<void> {
  await upsert(tx.shop, [synonym]);
  await markEdition(tx);
}

export async function deleteSynonym(tx: Database, word: string): Promise<void> {
  await deleteLearned(tx, synonyms, eq(synonyms.word, word));
}

export async function listSynonyms(db: Database): Promise<Synonym[]> {
  return db.shop.select().from(synonyms).orderBy(synonyms.word).all();
}
