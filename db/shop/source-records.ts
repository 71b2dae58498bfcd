import { and, count, eq, inArray, isNotNull, notExists, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { recordSaver } from "../connection/statements";
import { products } from "../schema/shop/catalog";
import { orders } from "../schema/shop/orders";
import type { Product } from "../schema/shop/records";
import { sourceRecords } from "../schema/shop/source-records";

export type SourceRecord = typeof sourceRecords.$inferSelect;

const of = (source: string, kind: string) =>
  and(eq(sourceRecords.source, source), eq(sourceRecords.kind, kind));
const ownListed = and(eq(products.listed, true), eq(products.demo, false));

const upsert = recordSaver(sourceRecords, "kind", "key", "source");

/** By key. */
export async function readSourceRecords(
  db: Database,
  source: string,
  kind: string,
): Promise<Map<string, SourceRecord>> {
  const rows = await db.shop.select().from(sourceRecords).where(of(source, kind)).all();
  return new Map(rows.map((row) => [row.key, row]));
}

/** The sources that keep one record. */
export async function findKeepers(db: Database, kind: string, key: string): Promise<SourceRecord[]> {
  return db.shop
    .select()
    .from(sourceRecords)
    .where(and(eq(sourceRecords.kind, kind), eq(sourceRecords.key, key)))
    .orderBy(sourceRecords.source)
    .all();
}

export async function orderNoOfRemoteId(db: Database, remoteId: string): Promise<string | undefined> {
  const rows = await db.shop.select().from(sourceRecords).where(eq(sourceRecords.remoteId, remoteId)).all();
  return rows.find(({ kind }) => kind === "orders")?.key;
}

export const saveSourceRecords = (tx: Database, records: SourceRecord[]): Promise<void> =>
  upsert(tx.shop, records);

export async function deleteSourceRecords(
  tx: Database,
  source: string,
  kind: string,
  keys: string[],
): Promise<void> {
  if (keys[0] !== undefined)
    await tx.shop
      .delete(sourceRecords)
      .where(and(of(source, kind), tx.shop.among(sourceRecords.key, keys)))
      .run();
}

export async function forgetSourceRecords(tx: Database, source: string): Promise<void> {
  await tx.shop.delete(sourceRecords).where(eq(sourceRecords.source, source)).run();
}

/** A source's products, with what tells whether the platform has changed them. */
export async function listKeptProducts(
  db: Database,
  source: string,
): Promise<
  (Pick<Product, "sku" | "platformId" | "stock" | "listed"> &
    Pick<SourceRecord, "remoteId" | "fields" | "gone">)[]
> {
  const { sku, platformId, stock, listed } = products;
  const { remoteId, fields, gone } = sourceRecords;
  return db.shop
    .select({ sku, platformId, stock, listed, remoteId, fields, gone })
    .from(sourceRecords)
    .innerJoin(products, eq(products.sku, sourceRecords.key))
    .where(of(source, "products"))
    .orderBy(sourceRecords.key)
    .all();
}

/** The shop's own listed products that no source keeps. */
export async function listUnkeptProducts(db: Database): Promise<Pick<Product, "sku" | "url">[]> {
  const kept = db.shop
    .select({ key: sourceRecords.key })
    .from(sourceRecords)
    .where(and(eq(sourceRecords.kind, "products"), eq(sourceRecords.key, products.sku)));
  return db.shop
    .select({ sku: products.sku, url: products.url })
    .from(products)
    .where(and(ownListed, notExists(kept)))
    .orderBy(products.id)
    .all();
}

export async function countOwnListed(db: Database): Promise<number> {
  return (await db.shop.select({ all: count() }).from(products).where(ownListed).get())?.all ?? 0;
}

/** The platform's ids of a source's newest orders that are paid for and have not arrived. */
export async function listOrdersOnTheirWay(db: Database, source: string, limit: number): Promise<string[]> {
  return (
    await db.shop
      .select({ id: sourceRecords.remoteId })
      .from(sourceRecords)
      .innerJoin(orders, eq(orders.orderNo, sourceRecords.key))
      .where(
        and(
          of(source, "orders"),
          isNotNull(sourceRecords.remoteId),
          inArray(orders.state, ["paid", "shipped"]),
        ),
      )
      .orderBy(sql`${orders.placedAt} desc nulls last`)
      .limit(limit)
      .all()
  ).flatMap(({ id }) => id ?? []);
}

export function listOrderSources(db: Database): Promise<string[]> {
  return db.cached("order-sources", async () =>
    (
      await db.shop
        .selectDistinct({ source: sourceRecords.source })
        .from(sourceRecords)
        .where(eq(sourceRecords.kind, "orders"))
        .orderBy(sourceRecords.source)
        .all()
    ).map(({ source }) => source),
  );
}
