import { and, asc, count, desc, eq, inArray, max, ne, type SQL, sql } from "drizzle-orm";
import type { RequestState } from "@/lib/protocol/parts";
import type { Database } from "../connection/database";
import { prepared } from "../connection/statements";
import { requests } from "../schema/chat/orders";
import { claimPhotos } from "./photos";

export type OrderRequest = typeof requests.$inferSelect;
export type Decision = OrderRequest["decisions"][number];
type Proposal = Pick<
  OrderRequest,
  "id" | "visitorId" | "orderNo" | "kind" | "terms" | "items" | "lines" | "rules" | "values" | "proposedAt"
> & { conversationId: string };

export type Filing = Pick<OrderRequest, "values" | "lines" | "signed"> & { at: number; photos: string[] };

/** States in which the owner still has something to do. */
export const OPEN_STATES: RequestState[] = ["filed", "approved"];

const isFiled = ne(requests.state, "proposed");

function inStates(states?: RequestState[]): SQL {
  return states ? inArray(requests.state, states) : isFiled;
}

/** A conversation holds one unfiled proposal of a kind for an order; proposing again renews its terms. */
export async function saveProposal(db: Database, proposal: Proposal): Promise<OrderRequest> {
  const { conversationId, orderNo, kind, terms, items, lines, rules, values } = proposal;
  const same = and(
    eq(requests.conversationId, conversationId),
    eq(requests.orderNo, orderNo),
    eq(requests.kind, kind),
    eq(requests.state, "proposed"),
  );
  return db.writeChat(
    `conversation:${conversationId}`,
    async ({ chat }) =>
      (await chat
        .update(requests)
        .set({ terms, items, lines, rules, values })
        .where(same)
        .returning()
        .get()) ??
      chat
        .insert(requests)
        .values({ ...proposal, state: "proposed" })
        .returning()
        .get(),
  );
}

export async function findRequest(db: Database, id: string): Promise<OrderRequest | null> {
  return (await db.chat.select().from(requests).where(eq(requests.id, id)).get()) ?? null;
}

/** Changes are stamped in the order in which they commit, so that no reader's cursor passes one that is still to come. */
function stamped<T>(
  db: Database,
  at: number,
  change: (tx: Database, updatedAt: number) => Promise<T>,
): Promise<T> {
  return db.writeChat("requests", async (tx) =>
    change(tx, Math.max(at, ((await lastRequestChange(tx)) ?? 0) + 1)),
  );
}

/**
 * Null when it was already filed, or when `isFree` says that the order's other requests leave no room for it.
 * `announce` writes in the same transaction, so that no request is filed without its alert.
 */
export async function markFiled(
  db: Database,
  { id, orderNo, visitorId, conversationId }: OrderRequest,
  { at, photos, ...filing }: Filing,
  isFree: (others: OrderRequest[]) => boolean,
  announce?: (tx: Database, filed: OrderRequest) => Promise<void>,
): Promise<OrderRequest | null> {
  return db.writeChat(`order:${orderNo}`, async (tx) => {
    if (!isFree(await selectForOrder(tx.chat).all({ orderNo }))) return null;
    const filed = await tx.writeChat(`conversation:${conversationId}`, () =>
      stamped(tx, at, ({ chat }, updatedAt) =>
        chat
          .update(requests)
          .set({ ...filing, state: "filed", filedAt: at, updatedAt })
          .where(and(eq(requests.id, id), eq(requests.state, "proposed")))
          .returning()
          .get(),
      ),
    );
    if (!filed) return null;
    await claimPhotos(tx, visitorId, photos, { requestId: id });
    await announce?.(tx, filed);
    return filed;
  });
}

/** Null when the request has left the state in which it was read: somebody else acted first. */
export async function changeRequest(
  db: Database,
  { id, state }: OrderRequest,
  change: Partial<Pick<OrderRequest, "state" | "decisions" | "parcel">> & { updatedAt: number },
): Promise<OrderRequest | null> {
  const unchanged = and(eq(requests.id, id), eq(requests.state, state));
  return stamped(
    db,
    change.updatedAt,
    async ({ chat }, updatedAt) =>
      (await chat
        .update(requests)
        .set({ ...change, updatedAt })
        .where(unchanged)
        .returning()
        .get()) ?? null,
  );
}

/** Filed requests in the order in which they last changed, from after this place. */
export async function listChangedRequests(
  db: Database,
  query: { states?: RequestState[]; after: { updatedAt: number; id: string }; limit: number },
): Promise<OrderRequest[]> {
  const { states, after, limit } = query;
  return db.chat
    .select()
    .from(requests)
    .where(
      and(inStates(states), sql`(${requests.updatedAt}, ${requests.id}) > (${after.updatedAt}, ${after.id})`),
    )
    .orderBy(sql`${requests.updatedAt} nulls first`, requests.id)
    .limit(limit)
    .all();
}

export async function lastRequestChange(db: Database): Promise<number | null> {
  return (
    (
      await db.chat
        .select({ at: max(requests.updatedAt) })
        .from(requests)
        .get()
    )?.at ?? null
  );
}

/** Newest first, unless `oldestFirst`. Without `states`, every request that has been filed. */
export async function listRequests(
  db: Database,
  query: { states?: RequestState[]; oldestFirst?: boolean; limit: number; offset?: number },
): Promise<OrderRequest[]> {
  const { states, oldestFirst, limit, offset = 0 } = query;
  return db.chat
    .select()
    .from(requests)
    .where(inStates(states))
    .orderBy((oldestFirst ? asc : desc)(requests.filedAt), asc(requests.id))
    .limit(limit)
    .offset(offset)
    .all();
}

export async function countRequests(db: Database, states?: RequestState[]): Promise<number> {
  return (await db.chat.select({ total: count() }).from(requests).where(inStates(states)).get())?.total ?? 0;
}

const selectForOrder = prepared((chat) =>
  chat
    .select()
    .from(requests)
    .where(and(eq(requests.orderNo, sql.placeholder("orderNo")), isFiled))
    .orderBy(asc(requests.filedAt), sql`rowid`)
    .prepare(),
);

/** An order's filed requests from any conversation, oldest first. */
export async function listOrderRequests(db: Database, orderNo: string): Promise<OrderRequest[]> {
  return selectForOrder(db.chat).all({ orderNo });
}

const selectForVisitor = prepared((chat) =>
  chat
    .select()
    .from(requests)
    .where(eq(requests.visitorId, sql.placeholder("visitorId")))
    .orderBy(asc(requests.proposedAt), sql`rowid`)
    .prepare(),
);

/** From all of a shopper's conversations, unfiled proposals too, oldest first. */
export async function listVisitorRequests(db: Database, visitorId: string): Promise<OrderRequest[]> {
  return selectForVisitor(db.chat).all({ visitorId });
}
