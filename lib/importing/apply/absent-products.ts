import type { Database } from "@/db/connection/database";
import type { Product } from "@/db/schema/shop/records";
import { productPages } from "../record-pages";

/** The listed products whose SKUs are not among these. */
export async function findAbsentProducts(db: Database, skus: Set<string>): Promise<Product[]> {
  const absent: Product[] = [];
  for await (const page of productPages(db))
    absent.push(...page.filter(({ sku, listed }) => listed && !skus.has(sku)));
  return absent;
}
