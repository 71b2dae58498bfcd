import { sql } from "drizzle-orm";
import { type Database, prepared, writeChat } from "../connection/database";
import { visitors } from "../schema/chat/conversations";
import type { Visitor } from "../schema/chat/records";

const insert = prepared((chat) =>
  chat
    .insert(visitors)
    .values({
      id: sql.placeholder("id"),
      customerId: sql.placeholder("customerId"),
      createdAt: sql.placeholder("at"),
    })
    .onConflictDoNothing()
    .prepare(),
);

const SAMPLE = "示例:";

export const readCustomerKey = (key: string): { customerId: string; demo: boolean } =>
  key.startsWith(SAMPLE)
    ? { customerId: key.slice(SAMPLE.length), demo: true }
    : { customerId: key, demo: false };

/** A sample customer is kept apart from a real one who has the same id. */
export function customerKey(customerId: string, demo: boolean): string {
  return demo ? SAMPLE + customerId : customerId;
}

/** For use inside a transaction. A visitor has no row until there is something to keep. */
export function insertVisitor(db: Database, { id, customerId, demo }: Visitor, at: number): void {
  insert(db.chat).run({ id, customerId: customerId && customerKey(customerId, demo), at });
}

export function saveVisitor(db: Database, visitor: Visitor, at: number): Promise<void> {
  return writeChat(db, () => insertVisitor(db, visitor, at));
}
