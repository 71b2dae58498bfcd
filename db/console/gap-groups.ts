import { and, countDistinct, desc, eq, isNull, max } from "drizzle-orm";
import type { Gap } from "@/lib/protocol/trace";
import type { Database } from "../connection/database";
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
  const { id, conversationId, sku, device, query, unmet } = gaps;
  const [latest, asked] = [max(id), countDistinct(conversationId)];
  const groups = db.chat
    .select({ latest: latest.as("latest"), asked: asked.as("asked") })
    .from(gaps)
    .where(isOpen(kind))
    .groupBy(sku, device, query, unmet)
    .orderBy(desc(asked), desc(latest))
    .limit(limit)
    .offset(offset)
    .as("grouped");
  return db.chat
    .select({ id, conversationId, sku, device, query, unmet, asked: groups.asked })
    .from(groups)
    .innerJoin(gaps, eq(id, groups.latest))
    .orderBy(desc(groups.asked), desc(id))
    .all();
}

export async function countGapGroups(db: Database, kind: Gap["kind"]): Promise<number> {
  const { sku, device, query, unmet } = gaps;
  return db.chat.$count(
    db.chat.selectDistinct({ sku, device, query, unmet }).from(gaps).where(isOpen(kind)).as("groups"),
  );
}

export async function findOpenGap(db: Database, id: number): Promise<GapRow | undefined> {
  if (!Number.isSafeInteger(id)) return undefined;
  return db.chat
    .select()
    .from(gaps)
    .where(and(eq(gaps.id, id), isNull(gaps.resolvedAt)))
    .get();
}

/** Closes every open gap that asks what this one asks. */
export async function resolveGapGroup(db: Database, gap: GapRow, at: number): Promise<void> {
  const same = (["sku", "device", "query", "unmet"] as const).map((field) =>
    gap[field] === null ? isNull(gaps[field]) : eq(gaps[field], gap[field]),
  );
  await db.chat
    .update(gaps)
    .set({ resolvedAt: at })
    .where(and(isOpen(gap.kind), ...same))
    .run();
}
