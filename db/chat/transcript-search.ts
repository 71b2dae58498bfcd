import type { MessagePart } from "@/lib/protocol/messages";
import { type Database, prepared } from "../connection/database";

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

const replaceRow = prepared(({ $client }) =>
  $client.prepare("INSERT OR REPLACE INTO transcript_index (rowid, pairs) VALUES (?, ?)"),
);

/** Makes a message findable by its text and its cards. Call it in the transaction that stores them. */
export function indexMessage(db: Database, seq: number, text: string, parts: MessagePart[] = []): void {
  const tokens = [text, ...new Set(cardWords(parts))].flatMap(pairs);
  replaceRow(db.chat).run(seq, tokens.join(" "));
}

/** The FTS5 query for messages that hold every space-separated word; null when no word has a letter or digit. */
export function matchExpression(query: string): string | null {
  const phrases = query
    .split(/\s+/)
    .map(pairs)
    .filter((tokens) => tokens.length > 0)
    .map((tokens) => (tokens.length === 1 ? `"${tokens[0]}"*` : `"${tokens.slice(0, -1).join(" ")}"`));
  return phrases.join(" AND ") || null;
}
