import { eq } from "drizzle-orm";
import type { Database } from "../connection/database";
import { visitors } from "../schema/chat/conversations";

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

const withBase64 = (row: object): object =>
  Object.fromEntries(
    Object.entries(row).map(([name, value]) => [
      name,
      Buffer.isBuffer(value) ? value.toString("base64") : value,
    ]),
  );

/** Every stored row about one shopper, by table. Photos are in base64. */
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
              .prepare<object, object>(`select * from "${table}" where ${tie.join(" ")} order by rowid`)
              .all({ visitorId })
              .map(withBase64),
          ],
        ]
      : [];
  });
  return Object.fromEntries(rows);
}
