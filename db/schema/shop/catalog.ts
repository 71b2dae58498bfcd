import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Fit } from "./records";

const demo = () => integer({ mode: "boolean" }).notNull().default(false);

export const products = sqliteTable(
  "products",
  {
    id: integer().primaryKey(),
    sku: text().notNull().unique(),
    title: text().notNull(),
    priceCents: integer().notNull(),
    stock: integer(),
    category: text(),
    brand: text(),
    description: text(),
    imageUrl: text(),
    url: text(),
    styleCode: text(),
    variant: text(),
    listed: integer({ mode: "boolean" }).notNull().default(true),
    salePriceCents: integer(),
    saleStartsAt: integer(),
    saleEndsAt: integer(),
    platformId: text(),
    provides: text({ mode: "json" }).$type<string[]>().notNull(),
    requires: text({ mode: "json" }).$type<string[]>().notNull(),
    universal: integer({ mode: "boolean" }).notNull().default(false),
    attributes: text({ mode: "json" }).$type<Record<string, string>>().notNull(),
    demo: demo(),
    /** The SKU and the link in the forms that look-ups compare; see db/shop/search/keys.ts. */
    skuKey: text().notNull().default(""),
    linkKey: text(),
  },
  (table) => [
    index("products_style").on(table.styleCode),
    index("products_category").on(table.category, table.listed),
    index("products_sku_key").on(table.skuKey),
    index("products_link_key").on(table.linkKey),
    index("products_demo").on(table.demo),
    index("products_universal").on(table.universal),
    index("products_mounts").on(table.id).where(sql`provides <> '[]' or requires <> '[]'`),
    // Covers the conditions on price and stock, so that they never read the wide rows.
    index("products_offer").on(
      table.id,
      table.listed,
      table.stock,
      table.priceCents,
      table.salePriceCents,
      table.saleStartsAt,
      table.saleEndsAt,
      table.universal,
      table.category,
      table.sku,
    ),
  ],
);

/** What was learned of each listed product when it was saved; see db/shop/search/traits.ts. */
export const productTraits = sqliteTable(
  "product_traits",
  {
    productId: integer().primaryKey(),
    kind: text(),
    brand: text(),
    /** Which vector says what it is; see db/shop/search/gloss.ts. */
    glossKey: integer(),
  },
  (table) => [index("product_traits_gloss").on(table.glossKey)],
);

export const productMeasures = sqliteTable(
  "product_measures",
  {
    productId: integer().notNull(),
    name: text().notNull(),
    unit: text().notNull(),
    amount: real().notNull(),
  },
  (table) => [primaryKey({ columns: [table.productId, table.unit, table.name, table.amount] })],
);

export const devices = sqliteTable("devices", {
  name: text().primaryKey(),
  brand: text(),
  aliases: text({ mode: "json" }).$type<string[]>().notNull(),
  demo: demo(),
});

export const fit = sqliteTable(
  "fit",
  {
    sku: text()
      .notNull()
      .references(() => products.sku, { onDelete: "cascade" }),
    device: text()
      .notNull()
      .references(() => devices.name, { onDelete: "cascade" }),
    verdict: text().$type<Fit["verdict"]>().notNull(),
    note: text(),
    demo: demo(),
  },
  (table) => [primaryKey({ columns: [table.sku, table.device] }), index("fit_device").on(table.device)],
);

/** The owner's synonyms: a search for `word` also looks for `meaning`. */
export const synonyms = sqliteTable("synonyms", {
  word: text().primaryKey(),
  meaning: text().notNull(),
});
