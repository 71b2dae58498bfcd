import { and, asc, countDistinct, desc, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "./database";
import { fit, products } from "./schema/shop/catalog";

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

export interface ShelfCategory {
  name: string;
  imageUrl: string | null;
}

const style = sql`coalesce('style:' || ${products.styleCode}, 'sku:' || ${products.sku})`;

const priceAt = (now: number): SQL =>
  sql`case when ${products.salePriceCents} < ${products.priceCents} and ${now} between coalesce(${products.saleStartsAt}, ${now}) and coalesce(${products.saleEndsAt}, ${now}) then ${products.salePriceCents} else ${products.priceCents} end`;

const verdictOn = (device: string): SQL =>
  sql`(select verdict from ${fit} where fit.sku = products.sku and fit.device = ${device})`;

const suits = (device: string): SQL => sql`coalesce(${verdictOn(device)} <> 'no', ${products.universal})`;

function selects({ now, category, onSale, device }: Shelf): SQL | undefined {
  return and(
    eq(products.listed, true),
    category === undefined ? undefined : eq(products.category, category),
    onSale ? sql`${priceAt(now)} < ${products.priceCents}` : undefined,
    device === undefined ? undefined : suits(device),
  );
}

/**
 * One SKU for each style: its cheapest variant in stock. Without an `order`, what is in stock comes first,
 * then what was checked on the device, then the owner's own order.
 */
export async function listShelf(
  db: Database,
  shelf: Shelf,
  { order, limit, offset }: { order?: ShelfOrder; limit: number; offset: number },
): Promise<string[]> {
  const price = priceAt(shelf.now);
  const soldOut = sql`coalesce(${products.stock} <= 0, 0)`;
  const checked = shelf.device === undefined ? sql`0` : sql`${verdictOn(shelf.device)} is not null`;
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
  return db.shop
    .select({ sku: offers.sku })
    .from(offers)
    .where(eq(offers.place, 1))
    .orderBy(...first, offers.id)
    .limit(limit)
    .offset(offset)
    .all()
    .map(({ sku }) => sku);
}

export async function countShelf(db: Database, shelf: Shelf): Promise<number> {
  return (
    db.shop
      .select({ styles: countDistinct(style) })
      .from(products)
      .where(selects(shelf))
      .get()?.styles ?? 0
  );
}

/** Categories in the owner's own order, each with its first product's picture. */
export function listShelfCategories(db: Database, device?: string): Promise<ShelfCategory[]> {
  return db.cached(`shelf-categories:${device ?? ""}`, async () =>
    db.shop
      // Beside min(), SQLite takes the other columns from the row that holds the minimum.
      .select({
        name: sql<string>`${products.category}`,
        imageUrl: products.imageUrl,
        id: sql`min(${products.id})`,
      })
      .from(products)
      .where(and(isNotNull(products.category), eq(products.listed, true), device ? suits(device) : undefined))
      .groupBy(products.category)
      .orderBy(({ id }) => id)
      .all(),
  );
}
