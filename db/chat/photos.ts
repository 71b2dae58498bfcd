import { randomBytes } from "node:crypto";
import { and, count, desc, eq, gte, isNull, lt, lte, type SQL, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { messages } from "../schema/chat/conversations";
import { photos } from "../schema/chat/photos";
import type { Visitor } from "../schema/chat/records";
import { saveVisitor } from "./visitors";

/** What one shopper may have stored at once. */
const SHOPPER_PHOTOS = { count: 60, bytes: 30 * 1024 * 1024 };

/** Thrown inside a transaction, which it undoes. */
export class PhotoRefused extends Error {
  override name = "PhotoRefused";

  constructor(readonly reason: "unknown" | "shopper-full" | "shop-full") {
    super(reason);
  }
}

const newId = (): string => randomBytes(16).toString("base64url");

async function usage({ chat }: Database, where: SQL | undefined): Promise<{ count: number; bytes: number }> {
  const totals = { count: count(), bytes: sql<number>`coalesce(sum(${photos.size}), 0)` };
  return (await chat.select(totals).from(photos).where(where).get()) ?? { count: 0, bytes: 0 };
}

async function insertPhoto(
  db: Database,
  photo: Omit<typeof photos.$inferInsert, "id" | "size">,
): Promise<string> {
  const size = photo.jpeg.length;
  const own = await usage(db, and(eq(photos.visitorId, photo.visitorId), eq(photos.byStaff, false)));
  if (!photo.byStaff && (own.count >= SHOPPER_PHOTOS.count || own.bytes + size > SHOPPER_PHOTOS.bytes))
    throw new PhotoRefused("shopper-full");
  const id = newId();
  await db.chat
    .insert(photos)
    .values({ ...photo, id, size })
    .run();
  return id;
}

/** Stores a shopper's photo that is not yet sent, if all shoppers together stay within `budget`. */
export function saveShopperPhoto(
  db: Database,
  visitor: Visitor,
  { jpeg, at }: { jpeg: Buffer; at: number },
  budget: { since: number; bytes: number },
): Promise<string> {
  return db.writeChat("photos", async (tx) => {
    if ((await usage(tx, gte(photos.createdAt, budget.since))).bytes + jpeg.length > budget.bytes)
      throw new PhotoRefused("shop-full");
    await saveVisitor(tx, visitor, at);
    return insertPhoto(tx, { visitorId: visitor.id, byStaff: false, createdAt: at, jpeg });
  });
}

export function saveStaffPhoto(db: Database, visitorId: string, jpeg: Buffer, at: number): Promise<string> {
  return insertPhoto(db, { visitorId, byStaff: true, createdAt: at, jpeg });
}

/** For use inside a transaction. Gives a visitor's photos to a message or request; one that is taken is copied. */
export async function claimPhotos(
  db: Database,
  visitorId: string,
  ids: string[],
  owner: { messageSeq: number } | { requestId: string },
): Promise<string[]> {
  const claim = async (id: string): Promise<string> => {
    const own = and(eq(photos.id, id), eq(photos.visitorId, visitorId));
    const unsent = and(own, isNull(photos.messageSeq), isNull(photos.requestId));
    if ((await db.chat.update(photos).set(owner).where(unsent).run()).changes > 0) return id;
    const photo = await db.chat.select().from(photos).where(own).get();
    if (!photo) throw new PhotoRefused("unknown");
    return insertPhoto(db, {
      ...owner,
      visitorId,
      byStaff: false,
      createdAt: photo.createdAt,
      jpeg: photo.jpeg,
    });
  };
  const claimed: string[] = [];
  for (const id of new Set(ids)) claimed.push(await claim(id));
  return claimed;
}

/** This checks nobody's access. */
export async function findPhoto(
  db: Database,
  id: string,
): Promise<{ visitorId: string; jpeg: Buffer } | undefined> {
  return db.chat
    .select({ visitorId: photos.visitorId, jpeg: photos.jpeg })
    .from(photos)
    .where(eq(photos.id, id))
    .get();
}

export async function listRequestPhotos(db: Database, requestId: string): Promise<string[]> {
  const rows = db.chat.select({ id: photos.id }).from(photos).where(eq(photos.requestId, requestId));
  return (await rows.orderBy(sql`rowid`).all()).map(({ id }) => id);
}

/** The shopper's last photos among a conversation's messages numbered `from` to `to`, oldest first. */
export async function readRecentPhotos(
  db: Database,
  conversationId: string,
  { from, to, limit }: { from: number; to: number; limit: number },
): Promise<Buffer[]> {
  const among = and(gte(photos.messageSeq, from), lte(photos.messageSeq, to));
  return (
    await db.chat
      .select({ jpeg: photos.jpeg })
      .from(photos)
      .innerJoin(messages, eq(messages.seq, photos.messageSeq))
      .where(and(among, eq(messages.conversationId, conversationId), eq(messages.author, "shopper")))
      .orderBy(desc(photos.messageSeq), desc(sql`${photos}.rowid`))
      .limit(limit)
      .all()
  )
    .map(({ jpeg }) => jpeg)
    .reverse();
}

export async function discardUnsentPhotos(db: Database, before: number): Promise<void> {
  const unsent = and(isNull(photos.messageSeq), isNull(photos.requestId), lt(photos.createdAt, before));
  await db.chat.delete(photos).where(unsent).run();
}
