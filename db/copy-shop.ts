// Moves a whole shop between SQLite files and PostgreSQL. Rows are stored alike in both, so they are copied as they are.
import { getTableColumns, getTableName, gt, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import { indexMessage } from "./chat/transcript-search";
import type { Connection } from "./connection/connection";
import type { Database } from "./connection/database";
import { nameOf, rowInserter } from "./connection/statements";
import { messages } from "./schema/chat/conversations";
import { photos } from "./schema/chat/photos";
import { CHAT_TABLES, keyOf, REPLICA_TABLES, SHOP_TABLES, wholeKeyOf } from "./schema/tables";
import { rebuildIndex } from "./shop/search/product-index";

const ROWS = { usual: 2000, photos: 20 };

async function copyTable(table: SQLiteTable, from: Connection, to: Connection): Promise<void> {
  // The rowid too, since lists are in its order.
  const names = [
    ...Object.values(getTableColumns(table)).map(nameOf),
    ...(wholeKeyOf(table) ? [] : ["rowid"]),
  ];
  const keys = keyOf(table)[0] ? keyOf(table).map(nameOf) : ["rowid"];
  const listed = (some: string[]) => sql.join(some.map(sql.identifier), sql`, `);
  const insert = rowInserter(getTableName(table), names);
  const size = table === photos ? ROWS.photos : ROWS.usual;
  for (let after = sql.empty(); ; ) {
    const rows = await from.values(
      sql`select ${listed(names)} from ${table} ${after} order by ${listed(keys)} limit ${size}`,
    );
    await insert(to, rows);
    if (rows.length < size) return;
    after = sql`where (${listed(keys)}) > ${keys.map((key) => rows.at(-1)?.[names.indexOf(key)])}`;
  }
}

async function indexTranscripts(tx: Database): Promise<void> {
  const { seq, text, parts } = messages;
  const after = (last = 0) =>
    tx.chat
      .select({ seq, text, parts })
      .from(messages)
      .where(gt(seq, last))
      .orderBy(seq)
      .limit(ROWS.usual)
      .all();
  for (let rows = await after(); rows[0]; rows = await after(rows.at(-1)?.seq))
    for (const row of rows)
      if (row.text || row.parts[0]) await indexMessage(tx, row.seq, row.text, row.parts);
}

/** Replaces all that `to` holds with `from` as of one moment, whole or not at all. `andThen` writes in the same transaction. */
export function copyShop(
  from: Database,
  to: Database,
  andThen?: (tx: Database) => Promise<void>,
): Promise<void> {
  return from.engine.asOfNow((source) =>
    to.engine.replaceAll(async (target) => {
      const tx: Database = { ...to, ...target };
      await tx.chat.run(sql`delete from transcript_index`);
      for (const [side, tables, others] of [
        ["shop", SHOP_TABLES, []],
        ["chat", CHAT_TABLES, REPLICA_TABLES],
      ] as const) {
        for (const table of [...tables, ...others].reverse()) await tx[side].delete(table).run();
        for (const table of tables) await copyTable(table, source[side], tx[side]);
      }
      await rebuildIndex(tx);
      await indexTranscripts(tx);
      await andThen?.(tx);
    }),
  );
}
