import type { Placeholder } from "drizzle-orm";
import { and, desc, eq, lt, ne, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { retrying } from "../connection/faults";
import { prepared } from "../connection/statements";
import { tokenUsage } from "../schema/chat/token-usage";

const SHOP = "*";
/** No reply waits on this write, so it can outlast a long lock. */
const WAIT_MS = 30_000;
const key = { day: sql.placeholder("day"), spender: sql.placeholder("spender") };

const selectTokens = prepared((chat) =>
  chat
    .select({ spender: tokenUsage.spender, tokens: tokenUsage.tokens })
    .from(tokenUsage)
    .where(and(eq(tokenUsage.day, key.day), chat.among(tokenUsage.spender, sql.placeholder("spenders"))))
    .prepare(),
);

const addTo = (...spenders: (string | Placeholder)[]) =>
  prepared((chat) =>
    chat
      .insert(tokenUsage)
      .values(spenders.map((spender) => ({ day: key.day, spender, tokens: sql.placeholder("tokens") })))
      .onConflictDoUpdate({
        target: [tokenUsage.day, tokenUsage.spender],
        set: { tokens: sql`${tokenUsage.tokens} + excluded.tokens` },
      })
      .prepare(),
  );
// One statement, so that no server can hang while it holds the shop's row, which every other needs.
const [addToShop, addToBoth] = [addTo(SHOP), addTo(key.spender, SHOP)];

export async function readTokenUsage(
  db: Database,
  day: string,
  address: string | null,
): Promise<{ shop: number; address: number }> {
  const rows = await selectTokens(db.chat).all({ day, spenders: [SHOP, address ?? SHOP] });
  const of = (spender: string | null): number => rows.find((row) => row.spender === spender)?.tokens ?? 0;
  return { shop: of(SHOP), address: of(address) };
}

export async function biggestSpender(db: Database, day: string): Promise<string | null> {
  const { spender, tokens } = tokenUsage;
  const today = and(eq(tokenUsage.day, day), ne(spender, SHOP));
  return (
    (await db.chat.select({ spender }).from(tokenUsage).where(today).orderBy(desc(tokens)).limit(1).get())
      ?.spender ?? null
  );
}

export async function addTokenUsage(
  db: Database,
  day: string,
  address: string | null,
  tokens: number,
): Promise<void> {
  const add = (address ?? SHOP) === SHOP ? addToShop : addToBoth;
  await retrying(() => add(db.chat).run({ day, spender: address, tokens }), WAIT_MS);
}

export async function forgetTokenUsageBefore(db: Database, day: string): Promise<void> {
  await db.chat.delete(tokenUsage).where(lt(tokenUsage.day, day)).run();
}
