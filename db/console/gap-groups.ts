import { and, countDistinct, desc, eq, isNull, sql } from "drizzle-orm";
import type { Gap } from "@/lib/protocol/trace";
import { type Database, writeChat } from "../connection/database";
import { gaps } from "../schema/chat/conversations";

export type GapRow = typeof gaps.$inferSelect;

/** The latest of the open gaps that ask the same thing, and how many conversations asked. */
export type GapGroup = Pick<GapRow, "id" | "conversationId" | "sku" | "device" | "query" | "unmet"> & {
  asked: number;
};

const isOpen = (kind: Gap["kind"]) => and(eq(gaps.kind, kind), isNull(gaps.resolvedAt));

/** Most asked first. */
export async function listGapGroups(
  db: Database,
  kind: Gap["kind"],
  { limit, offset }: { limit: number; offset: number },
): Promise<GapGroup[]> {
  const { conversationId, sku, device, query, unmet } = gaps;
  // With one max() in the query, SQLite takes the bare columns from that same row.
  const id = sql<number>`max(${gaps.id})`;
  const asked = countDistinct(conversationId);
  return db.chat
    .select({ id, conversationId, sku, device, query, unmet, asked })
    .from(gaps)
    .where(isOpen(kind))
    .groupBy(sku, device, query, unmet)
    .orderBy(desc(asked), desc(id))
    .limit(limit)
    .offset(offset)
    .all();
}

export async function countGapGroups(db: Database, kind: Gap["kind"]): Promise<number> {
  const { sku, device, query, unmet } = gaps;
  return db.chat.$count(
    db.chat.selectDistinct({ sku, device, query, unmet }).from(gaps).where(isOpen(kind)).as("groups"),
  );
}

export async function findOpenGap(db: Database, id: number): Promise<GapRow | undefined> {
  return db.chat
    .select()
    .from(gaps)
    .where(and(eq(gaps.id, id), isNull(gaps.resolvedAt)))
    .get();
}

/** Closes every open gap that asks what this one asks. */
export async function resolveGapGroup(
  db: Database,
  { kind, sku, device, query, unmet }: GapRow,
  at: number,
): Promise<void> {
  const same = sql`(${gaps.sku}, ${gaps.device}, ${gaps.query}, ${gaps.unmet}) IS (${sku}, ${device}, ${query}, ${unmet})`;
  await writeChat(db, () =>
    db.chat
      .update(gaps)
      .set({ resolvedAt: at })
      .where(and(isOpen(kind), same))
      .run(),
  );
}
