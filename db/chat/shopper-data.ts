import { eq, getTableColumns, getTableName, type SQL, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { nameOf } from "../connection/statements";
import { visitors } from "../schema/chat/conversations";
import { CHAT_TABLES, rowidOf } from "../schema/tables";

/** A table belongs to a shopper by the first of these columns that it has, so a new table needs no entry here. */
function tiesOf(visitorId: string): Record<string, SQL> {
  const conversations = sql`select id from conversations where visitor_id = ${visitorId}`;
  return {
    visitor_id: sql`visitor_id = ${visitorId}`,
    conversation_id: sql`conversation_id in (${conversations})`,
    reply_seq: sql`reply_seq in (select seq from messages where conversation_id in (${conversations}))`,
  };
}

export async function findVisitorId(db: Database, customerId: string): Promise<string | undefined> {
  return (
    await db.chat.select({ id: visitors.id }).from(visitors).where(eq(visitors.customerId, customerId)).get()
  )?.id;
}

/** Every stored row about one shopper, by table. Photos are in base64. */
export async function readShopperData(db: Database, visitorId: string): Promise<Record<string, unknown[]>> {
  const ties = Object.entries(tiesOf(visitorId));
  const data: [string, unknown[]][] = [];
  for (const table of CHAT_TABLES) {
    const names = Object.values(getTableColumns(table)).map(nameOf);
    const tie =
      table === visitors ? eq(visitors.id, visitorId) : ties.find(([name]) => names.includes(name))?.[1];
    if (!tie) continue;
    const rows = await db.chat.select().from(table).where(tie).orderBy(rowidOf(table)).values();
    const shown = (value: unknown, at: number) => [
      names[at],
      Buffer.isBuffer(value) ? value.toString("base64") : value,
    ];
    data.push([getTableName(table), rows.map((row) => Object.fromEntries(row.map(shown)))]);
  }
  return Object.fromEntries(data.sort(([a], [b]) => (a < b ? -1 : 1)));
}
