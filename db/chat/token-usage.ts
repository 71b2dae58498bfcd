import { and, desc, eq, lt, ne, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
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

export function addTokenUsage(
  db: Database,
  day: string,
  address: string | null,
  tokens: number,
): Promise<void> {
  const add = async ({ chat }: Database): Promise<void> => {
    // The shop's row last, since every reply waits for it until this commits.
    for (const spender of new Set([address ?? SHOP, SHOP]))
      await addTokens(chat).run({ day, spender, tokens });
  };
  return db.writeChat(`tokens:${address}`, add, WAIT_MS);
}

export async function forgetTokenUsageBefore(db: Database, day: string): Promise<void> {
  await db.chat.delete(tokenUsage).where(lt(tokenUsage.day, day)).run();
}
