import { type SQL, sql } from "drizzle-orm";
import type { MessagePart } from "@/lib/protocol/messages";
import type { Database } from "../connection/database";

/** The fields of a card that an owner may search by, at any depth. */
const CARD_FIELDS = new Set(["sku", "orderNo", "trackingNo", "title", "device"]);

/** Letters and digits only, so that AB-12, ab12 and ａｂ－１２ are the same. */
function characters(text: string): string[] {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]/gu) ?? []
  );
}

/** Chinese has no spaces. As overlapping pairs (兔笼 笼套 套装 装), any substring is a phrase or a prefix. */
function pairs(text: string): string[] {
  return characters(text).map((character, index, all) => character + (all[index + 1] ?? ""));
}

function cardWords(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    typeof inner === "string" && CARD_FIELDS.has(key) ? [inner] : cardWords(inner),
  );
}

/** Makes a message findable by its text and its cards. Call it in the transaction that stores them. */
export async function indexMessage(
  db: Database,
  seq: number,
  text: string,
  parts: MessagePart[] = [],
): Promise<void> {
  const tokens = [text, ...new Set(cardWords(parts))].flatMap(pairs);
  await db.chat.execute(db.chat.putTokens, [seq, db.chat.tokens(tokens)], "run");
}

export async function unindexMessage(db: Database, seq: number): Promise<void> {
  await db.chat.run(sql`delete from transcript_index where rowid = ${seq}`);
}

/** Holds for the index's rows that have every space-separated word; null when no word has a letter or digit. */
export function holdsWords(db: Database, query: string): SQL | null {
  const runs = query
    .split(/\s+/)
    .map(pairs)
    .filter((tokens) => tokens.length > 0)
    .map((tokens) => (tokens.length === 1 ? tokens : tokens.slice(0, -1)));
  return runs[0] ? db.chat.hasRuns(runs) : null;
}
