import { desc, eq, lt, sql } from "drizzle-orm";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { failedGuesses, verifiedOrders } from "../schema/chat/orders";

export interface Guess {
  conversationId: string;
  /** The order that the guess opens, or null when it is wrong. */
  opens: string | null;
  /** Names the guess itself, so that repeating it counts once. */
  guess: string;
  orderKey: string;
  addressKey: string;
  at: number;
}

export interface LockRules {
  perOrder: number;
  perAddress: number;
  /** Both the span within which failures add up and the length of the lock. */
  spanMs: number;
}

/** Checks the locks and records the outcome in one transaction, so guesses made at once cannot outrun a lock. */
export async function settleGuess(
  db: Database,
  { opens, conversationId, ...guess }: Guess,
  rules: LockRules,
): Promise<"opened" | "failed" | "locked"> {
  const isLocked = async (tx: Database, key: "orderKey" | "addressKey", limit: number): Promise<boolean> => {
    const latest = await tx.chat
      .select({ at: failedGuesses.at })
      .from(failedGuesses)
      .where(eq(failedGuesses[key], guess[key]))
      .orderBy(desc(failedGuesses.at))
      .limit(limit)
      .all();
    const [last, first] = [latest[0], latest[limit - 1]];
    return Boolean(last && first && last.at - first.at < rules.spanMs && guess.at - last.at < rules.spanMs);
  };
  return db.writeChat("guesses", async (tx) => {
    await tx.chat
      .delete(failedGuesses)
      .where(lt(failedGuesses.at, guess.at - 2 * rules.spanMs))
      .run();
    // The right digits, if they failed before the order had arrived, are no new guess, and the failures were no attack.
    const early =
      opens !== null &&
      (await tx.chat.delete(failedGuesses).where(eq(failedGuesses.guess, guess.guess)).run()).changes > 0;
    if (early) await tx.chat.delete(failedGuesses).where(eq(failedGuesses.orderKey, guess.orderKey)).run();
    else if (
      (await isLocked(tx, "orderKey", rules.perOrder)) ||
      (await isLocked(tx, "addressKey", rules.perAddress))
    )
      return "locked";
    if (opens === null) {
      await tx.chat.insert(failedGuesses).values(guess).onConflictDoNothing().run();
      return "failed";
    }
    await tx.chat
      .insert(verifiedOrders)
      .values({ conversationId, orderNo: opens, at: guess.at })
      .onConflictDoNothing()
      .run();
    return "opened";
  });
}

export async function hasLockedAddress(
  db: Database,
  { perAddress, spanMs }: LockRules,
  now: number,
): Promise<boolean> {
  const { addressKey, at } = failedGuesses;
  const locked = sql`count(*) >= ${perAddress} and max(${at}) > ${now - spanMs}`;
  return !!(await db.chat
    .select({ addressKey })
    .from(failedGuesses)
    .groupBy(addressKey)
    .having(locked)
    .get());
}

const selectVerified = prepared((chat) =>
  chat
    .select({ orderNo: verifiedOrders.orderNo })
    .from(verifiedOrders)
    .where(eq(verifiedOrders.conversationId, sql.placeholder("conversationId")))
    .orderBy(desc(verifiedOrders.at), verifiedOrders.orderNo)
    .prepare(),
);

/** Most recently verified first. */
export async function listVerifiedOrderNos(db: Database, conversationId: string): Promise<string[]> {
  return (await selectVerified(db.chat).all({ conversationId })).map((row) => row.orderNo);
}
