// The conversations' side of the sales figures. Orders are in the shop's data, so code joins the two.

import { and, type Column, count, countDistinct, desc, eq, gte, isNotNull, lt, lte, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { fixedLimit } from "../connection/statements";
import { conversations, messages, purchases, shopperEvents, visitors } from "../schema/chat/conversations";
import type { Period } from "./conditions";

const during = (column: Column, { from, to }: Period) => and(gte(column, from), lt(column, to));

export async function listPurchases(
  db: Database,
  period: Period,
): Promise<(typeof purchases.$inferSelect)[]> {
  return db.chat
    .select()
    .from(purchases)
    .where(during(purchases.at, period))
    .orderBy(purchases.at, sql`rowid`)
    .all();
}

/** Signed customers with a conversation that was in use during the period. */
export async function listTalkingCustomers(
  db: Database,
  { from, to }: Period,
): Promise<{ visitorId: string; key: string | null }[]> {
  return db.chat
    .selectDistinct({ visitorId: visitors.id, key: visitors.customerId })
    .from(visitors)
    .crossJoin(conversations)
    .where(
      and(
        isNotNull(visitors.customerId),
        eq(conversations.visitorId, visitors.id),
        gte(conversations.updatedAt, from),
        lt(conversations.createdAt, to),
      ),
    )
    .all();
}

/** The conversation in which the shopper last wrote during the period, both ends included. */
export async function lastTalkIn(
  db: Database,
  visitorId: string,
  { from, to }: Period,
): Promise<string | undefined> {
  return (
    await db.chat
      .select({ id: conversations.id })
      .from(conversations)
      .crossJoin(messages)
      .where(
        and(
          eq(conversations.visitorId, visitorId),
          gte(conversations.updatedAt, from),
          eq(messages.conversationId, conversations.id),
          eq(messages.author, "shopper"),
          gte(sql`${db.chat.hint("+")}${messages.createdAt}`, from),
          lte(sql`${db.chat.hint("+")}${messages.createdAt}`, to),
        ),
      )
      .orderBy(desc(messages.seq))
      .limit(fixedLimit(1))
      .get()
  )?.id;
}

/** How many conversations first showed a product in the period, and how many had a click or a cart add in it. */
export async function countFunnel(
  db: Database,
  period: Period,
): Promise<Record<"shown" | "clicked" | "carted", number>> {
  const having = async (type: "product_click" | "cart_add"): Promise<number> =>
    (
      await db.chat
        .select({ total: countDistinct(shopperEvents.conversationId) })
        .from(shopperEvents)
        .where(and(eq(shopperEvents.type, type), during(shopperEvents.at, period)))
        .get()
    )?.total ?? 0;
  const shown = await db.chat
    .select({ total: count() })
    .from(conversations)
    .where(during(conversations.productShownAt, period))
    .get();
  return {
    shown: shown?.total ?? 0,
    clicked: await having("product_click"),
    carted: await having("cart_add"),
  };
}

/** How often each of these products went from a conversation into the cart. */
export async function countCartAdds(
  db: Database,
  skus: string[],
  period: Period,
): Promise<Map<string, number>> {
  const { sku, type, at } = shopperEvents;
  const rows = await db.chat
    .select({ sku, total: count() })
    .from(shopperEvents)
    .where(and(eq(type, "cart_add"), during(at, period), db.chat.among(sku, skus)))
    .groupBy(sku)
    .all();
  return new Map(rows.map(({ sku, total }) => [sku, total]));
}
