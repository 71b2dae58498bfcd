import { getTableColumns, getTableName } from "drizzle-orm";
import type { Database } from "@/db/connection/database";
import { nameOf } from "@/db/connection/statements";
import { CHAT_TABLES, REPLICA_TABLES, rowidOf, SHOP_TABLES } from "@/db/schema/tables";

/** A table's rows as they are stored, oldest first. */
export async function rowsOf(db: Database, name: string) {
  if (name === "transcript_index")
    return (await db.chat.execute(`select rowid from ${name}`, [], "values")).rows;
  const table = [...SHOP_TABLES, ...CHAT_TABLES, ...REPLICA_TABLES].find((one) => getTableName(one) === name);
  const names = Object.values(getTableColumns(table)).map(nameOf);
  const rows = await (SHOP_TABLES.includes(table) ? db.shop : db.chat)
    .select()
    .from(table)
    .orderBy(rowidOf(table))
    .values();
  return rows.map((row) => Object.fromEntries(names.map((column, at) => [column, row[at]])));
}
