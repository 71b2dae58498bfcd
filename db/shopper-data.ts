import { and, eq, inArray, lt, notExists, notInArray, sql } from "drizzle-orm";
import type { Database } from "./database";
import { conversations, visitors } from "./schema/chat/conversations";
import { memories } from "./schema/chat/memories";
import { requests } from "./schema/chat/orders";
import { writeChat } from "./write-chat";

const OWN_CONVERSATIONS = "select id from conversations where visitor_id = @visitorId";

/** A table belongs to a shopper by the first of these columns that it has, so a new table needs no entry here. */
const TIES = {
  visitor_id: "= @visitorId",
  conversation_id: `in (${OWN_CONVERSATIONS})`,
  reply_seq: `in (select seq from messages where conversation_id in (${OWN_CONVERSATIONS}))`,
};

export async function findVisitorId(db: Database, customerId: string): Promise<string | undefined> {
  return db.chat.select({ id: visitors.id }).from(visitors).where(eq(visitors.customerId, customerId)).get()
    ?.id;
}

/** Every stored row about one shopper, by table. */
export async function readShopperData(db: Database, visitorId: string): Promise<Record<string, unknown[]>> {
  const client = db.chat.$client;
  const tables = client
    .prepare("select name from pragma_table_list where schema = 'main' and type = 'table'")
    .pluck()
    .all() as string[];
  const rows = tables.sort().flatMap((table) => {
    const columns = client.prepare("select name from pragma_table_info(?)").pluck().all(table);
    const tie =
      table === "visitors"
        ? ["id", TIES.visitor_id]
        : Object.entries(TIES).find(([column]) => columns.includes(column));
    return tie
      ? [
          [
            table,
            client
              .prepare(`select * from "${table}" where ${tie.join(" ")} order by rowid`)
              .all({ visitorId }),
          ],
        ]
      : [];
  });
  return Object.fromEntries(rows);
}

/** Old copies of deleted pages lie in the write-ahead log until it is emptied. */
function emptyLog(db: Database): void {
  db.chat.$client.pragma("wal_checkpoint(TRUNCATE)");
}

/** Erases a shopper and, by cascade, their conversations, traces, index entries, requests and memory. */
export async function eraseShopper(db: Database, visitorId: string): Promise<boolean> {
  const { changes } = await writeChat(db, () =>
    db.chat.delete(visitors).where(eq(visitors.id, visitorId)).run(),
  );
  emptyLog(db);
  return changes > 0;
}

/** Erases up to `limit` conversations last used before `cutoff`, and says how many. */
export async function eraseIdleConversations(db: Database, cutoff: number, limit: number): Promise<number> {
  const idle = db.chat
    .select({ id: conversations.id })
    .from(conversations)
    .where(lt(conversations.updatedAt, cutoff))
    .limit(limit);
  return (
    await writeChat(db, () => db.chat.delete(conversations).where(inArray(conversations.id, idle)).run())
  ).changes;
}

/** Erases what outlives a conversation, once it too is old. Open requests stay, as does a choice to turn memory off. */
export async function eraseIdleRemains(db: Database, cutoff: number): Promise<void> {
  const without = (table: typeof conversations | typeof requests | typeof memories) =>
    notExists(db.chat.select({ one: sql`1` }).from(table).where(eq(table.visitorId, visitors.id)));
  await writeChat(db, () => {
    const gone = db.chat.select({ id: visitors.id }).from(visitors).where(without(conversations));
    db.chat
      .delete(memories)
      .where(and(lt(memories.updatedAt, cutoff), inArray(memories.visitorId, gone)))
      .run();
    db.chat
      .delete(requests)
      .where(
        and(
          sql`${requests.conversationId} is null`,
          lt(requests.proposedAt, cutoff),
          notInArray(requests.state, ["filed", "approved"]),
        ),
      )
      .run();
    db.chat
      .delete(visitors)
      .where(
        and(
          lt(visitors.createdAt, cutoff),
          eq(visitors.memoryEnabled, true),
          without(conversations),
          without(requests),
          without(memories),
        ),
      )
      .run();
  });
  emptyLog(db);
}
