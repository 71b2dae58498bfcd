import { and, desc, eq, lt, ne, sql } from "drizzle-orm";
import { type Database, prepared, writeChat } from "../connection/database";
import { tokenUsage } from "../schema/chat/token-usage";

const SHOP = "*";
/** No reply waits on this write, so it can outlast a long lock. */
const WAIT_MS = 30_000;
const key = { day: sql.placeholder("day"), spender: sql.placeholder("spender") };

const selectTokens = prepared((chat) =>
  chat
    .select({ tokens: tokenUsage.tokens })
    .from(tokenUsage)
    .where(and(eq(tokenUsage.day, key.day), eq(tokenUsage.spender, key.spender)))
    .prepare(),
);

const addTokens = prepared((chat) =>
  chat
    .insert(tokenUsage)
    .values({ ...key, tokens: sql.placeholder("tokens") })
    .onConflictDoUpdate({
      target: [tokenUsage.day, tokenUsage.spender],
      set: { tokens: sql`${tokenUsage.tokens} + excluded.tokens` },
    })
    .prepare(),
);

export async function readTokenUsage(
  db: Database,
  day: string,
  address: string | null,
): Promise<{ shop: number; address: number }> {
  const read = (spender: string) => selectTokens(db.chat).get({ day, spender })?.tokens ?? 0;
  return { shop: read(SHOP), address: address === null ? 0 : read(address) };
}

export async function biggestSpender(db: Database, day: string): Promise<string | null> {
  const { spender, tokens } = tokenUsage;
  const today = and(eq(tokenUsage.day, day), ne(spender, SHOP));
  return (
    db.chat.select({ spender }).from(tokenUsage).where(today).orderBy(desc(tokens)).get()?.spender ?? null
  );
}

export function addTokenUsage(
  db: Database,
  day: string,
  address: string | null,
  tokens: number,
): Promise<void> {
  return writeChat(
    db,
    () => {
      for (const spender of new Set([SHOP, address ?? SHOP]))
        addTokens(db.chat).run({ day, spender, tokens });
    },
    WAIT_MS,
  );
}

export function forgetTokenUsageBefore(db: Database, day: string): Promise<void> {
  return writeChat(db, () => void db.chat.delete(tokenUsage).where(lt(tokenUsage.day, day)).run());
}
