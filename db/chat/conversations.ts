import { desc, eq, sql } from "drizzle-orm";
import type { ConversationListBody } from "@/lib/protocol/messages";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { conversations, shopperEvents, visitors } from "../schema/chat/conversations";
import type { Visitor } from "../schema/chat/records";
import { readCustomerKey } from "./visitors";

const LISTED_CONVERSATIONS = 50;

const selectOwner = prepared((chat) =>
  chat
    .select({ visitorId: conversations.visitorId })
    .from(conversations)
    .where(eq(conversations.id, sql.placeholder("id")))
    .prepare(),
);

/** The id of the visitor whose conversation it is; undefined while nobody has used the id. */
export async function findConversationOwner(db: Database, id: string): Promise<string | undefined> {
  return (await selectOwner(db.chat).get({ id }))?.visitorId;
}

export async function listVisitorConversations(
  db: Database,
  visitorId: string,
): Promise<ConversationListBody["conversations"]> {
  return db.chat
    .select({ id: conversations.id, title: conversations.title, updatedAt: conversations.updatedAt })
    .from(conversations)
    .where(eq(conversations.visitorId, visitorId))
    .orderBy(desc(conversations.updatedAt), desc(sql`rowid`))
    .limit(LISTED_CONVERSATIONS)
    .all();
}

export async function saveShopperEvent(
  db: Database,
  event: typeof shopperEvents.$inferInsert,
): Promise<void> {
  await db.writeChat(`conversation:${event.conversationId}`, async (tx) => {
    if (await findConversationOwner(tx, event.conversationId))
      await tx.chat.insert(shopperEvents).values(event).run();
  });
}

/** The conversation's visitor, with the customer's id if they are signed in. */
export async function findVisitorOf(
  db: Database,
  id: string,
): Promise<Pick<Visitor, "id" | "customerId"> | undefined> {
  const visitor = await db.chat
    .select({ id: visitors.id, customerId: visitors.customerId })
    .from(conversations)
    .innerJoin(visitors, eq(visitors.id, conversations.visitorId))
    .where(eq(conversations.id, id))
    .get();
  return (
    visitor && {
      ...visitor,
      customerId: visitor.customerId && readCustomerKey(visitor.customerId).customerId,
    }
  );
}
