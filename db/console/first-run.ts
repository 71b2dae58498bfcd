import { and, desc, eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { messages } from "../schema/chat/conversations";
import { products } from "../schema/shop/catalog";
import { knowledge } from "../schema/shop/knowledge";
import { isShopWide } from "../shop/knowledge";

/** Whether the shop has products on sale, and policies, that did not come with the demo. */
export function ownContents(db: Database): Promise<{ products: boolean; policies: boolean }> {
  return db.cached("own-contents", async () => ({
    products: !!(await db.shop
      .select({ sku: products.sku })
      .from(products)
      .where(and(eq(products.demo, false), eq(products.listed, true)))
      .limit(1)
      .get()),
    policies: !!(await db.shop
      .select({ demo: knowledge.demo })
      .from(knowledge)
      .where(and(isShopWide, eq(knowledge.demo, false)))
      .limit(1)
      .get()),
  }));
}

/** The addresses of the pages that the latest `limit` messages were sent from. */
export async function recentPageUrls(db: Database, limit: number): Promise<string[]> {
  const rows = await db.chat
    .select({ page: messages.page })
    .from(messages)
    .orderBy(desc(messages.seq))
    .limit(limit)
    .all();
  return rows.flatMap(({ page }) => page?.url ?? []);
}
