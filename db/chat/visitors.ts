import { sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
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

/** A visitor has no row until there is something to keep. */
export async function saveVisitor(
  db: Database,
  { id, customerId, demo }: Visitor,
  at: number,
): Promise<void> {
  await insert(db.chat).run({ id, customerId: customerId && customerKey(customerId, demo), at });
}
