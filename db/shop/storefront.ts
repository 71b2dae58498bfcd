import { and, asc, countDistinct, desc, eq, inArray, isNotNull, min, type SQL, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { Database } from "../connection/database";
import { fit, products } from "../schema/shop/catalog";
import { sellingPriceSql } from "./selling-price";

/** Listed products, a style's variants counted as one. */
export interface Shelf {
  /** Decides which sales are running. */
  now: number;
  category?: string;
  onSale?: boolean;
  /** Only what is known to fit this device: by a verdict of its own, or by being universal. */
  device?: string;
}

export type ShelfOrder = "cheapest" | "dearest";

interface ShelfPage {
  order?: ShelfOrder;
  limit: number;
  offset: number;
}

export interface ShelfCategory {
  name: string;
  imageUrl: string | null;
}

const style = sql`coalesce('style:' || ${products.styleCode}, 'sku:' || ${products.sku})`;

const verdictOn = (device: string): SQL =>
  sql`(select verdict from ${fit} where fit.sku = products.sku and fit.device = ${device})`;

const suits = (device: string): SQL => sql`coalesce(${verdictOn(device)} <> 'no', ${products.universal} = 1)`;

function selects({ now, category, onSale, device }: Shelf): SQL | undefined {
  return and(
    eq(products.listed, true),
    category === undefined ? undefined : eq(products.category, category),
    onSale ? sql`${sellingPriceSql(now)} < ${products.priceCents}` : undefined,
    device === undefined ? undefined : suits(device),
  );
}

/**
 * One SKU for each style: its cheapest variant in stock. Without an `order`, what is in stock comes first,
 * then what was checked on the device, then the owner's own order.
 */
async function selectShelf(
  db: Database,
  shelf: Shelf,
  { order, limit, offset }: ShelfPage,
): Promise<string[]> {
  const price = sellingPriceSql(shelf.now);
  const soldOut = sql`coalesce(${products.stock} <= 0, false)`;
  const checked = shelf.device === undefined ? sql`false` : sql`${verdictOn(shelf.device)} is not null`;
  const offers = db.shop
    .select({
      id: products.id,
      sku: products.sku,
      price: sql`${price}`.as("price"),
      soldOut: sql`${soldOut}`.as("sold_out"),
      checked: sql`${checked}`.as("checked"),
      place: sql`row_number() over (partition by ${style} order by ${soldOut}, ${price}, ${products.id})`.as(
        "place",
      ),
    })
    .from(products)
    .where(selects(shelf))
    .as("offers");
  const first = order
    ? [(order === "cheapest" ? asc : desc)(offers.price)]
    : [asc(offers.soldOut), desc(offers.checked)];
  return (
    await db.shop
      .select({ sku: offers.sku })
      .from(offers)
      .where(eq(offers.place, 1))
      .orderBy(...first, offers.id)
      .limit(limit)
      .offset(offset)
      .all()
  ).map(({ sku }) => sku);
}

/** Each of these queries reads the whole shelf, so its answer is kept until the data changes or a sale starts or ends. */
async function kept<T extends {}>(
  db: Database,
  { now, ...shelf }: Shelf,
  what: unknown,
  query: () => Promise<T>,
): Promise<T> {
  const { turns, answers } = await db.cached("shelves", async () => ({
    turns: await db.shop.values<[number]>(
      sql`select sale_starts_at from products where sale_starts_at is not null union select sale_ends_at + 1 from products where sale_ends_at is not null`,
    ),
    answers: new LRUCache<string, Promise<T>>({ max: 200 }),
  }));
  const key = JSON.stringify([shelf, what, turns.filter(([time]) => time <= now).length]);
  const answer = answers.get(key) ?? query();
  answers.set(key, answer);
  answer.catch(() => answers.delete(key));
  return answer;
}

export const listShelf = (db: Database, shelf: Shelf, page: ShelfPage): Promise<string[]> =>
  kept(db, shelf, page, () => selectShelf(db, shelf, page));

export const countShelf = (db: Database, shelf: Shelf): Promise<number> =>
  kept(db, shelf, "count", async () => {
    const counted = await db.shop
      .select({ styles: countDistinct(style) })
      .from(products)
      .where(selects(shelf))
      .get();
    return counted?.styles ?? 0;
  });

/** Categories in the owner's own order, each with its first product's picture. */
export function listShelfCategories(db: Database, device?: string): Promise<ShelfCategory[]> {
  return db.learned(`shelf-categories:${device ?? ""}`, async () => {
    const firsts = db.shop
      .select({ id: min(products.id) })
      .from(products)
      .where(and(isNotNull(products.category), eq(products.listed, true), device ? suits(device) : undefined))
      .groupBy(products.category);
    return db.shop
      .select({ name: sql<string>`${products.category}`, imageUrl: products.imageUrl })
      .from(products)
      .where(inArray(products.id, firsts))
      .orderBy(products.id)
      .all();
  });
}
