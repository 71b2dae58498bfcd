import { and, asc, count, desc, eq, inArray, ne, type SQL, sql } from "drizzle-orm";
import type { RequestState } from "@/lib/protocol/parts";
import { type Database, prepared, writeChat } from "../connection/database";
import { requests } from "../schema/chat/orders";

export type OrderRequest = typeof requests.$inferSelect;
export type Decision = OrderRequest["decisions"][number];
type Proposal = Pick<
  OrderRequest,
  "id" | "visitorId" | "orderNo" | "kind" | "terms" | "items" | "proposedAt"
> & { conversationId: string };

/** States in which the owner still has something to do. */
export const OPEN_STATES: RequestState[] = ["filed", "approved"];

const isFiled = ne(requests.state, "proposed");

function inStates(states?: RequestState[]): SQL {
  return states ? inArray(requests.state, states) : isFiled;
}

/** A conversation holds one unfiled proposal of a kind for an order; proposing again renews its terms. */
export async function saveProposal(db: Database, proposal: Proposal): Promise<OrderRequest> {
  const { conversationId, orderNo, kind, terms, items } = proposal;
  const same = and(
    eq(requests.conversationId, conversationId),
    eq(requests.orderNo, orderNo),
    eq(requests.kind, kind),
    eq(requests.state, "proposed"),
  );
  return writeChat(
    db,
    () =>
      db.chat.update(requests).set({ terms, items }).where(same).returning().get() ??
      db.chat
        .insert(requests)
        .values({ ...proposal, state: "proposed" })
        .returning()
        .get(),
  );
}

export async function findRequest(db: Database, id: string): Promise<OrderRequest | null> {
  return db.chat.select().from(requests).where(eq(requests.id, id)).get() ?? null;
}

/** Null when it was already filed, or when another of its kind is open for the order. */
export async function markFiled(
  db: Database,
  { id, orderNo, kind }: OrderRequest,
  filing: Pick<OrderRequest, "values" | "signed" | "filedAt">,
): Promise<OrderRequest | null> {
  return writeChat(db, () => {
    const rival = and(eq(requests.orderNo, orderNo), eq(requests.kind, kind), inStates(OPEN_STATES));
    if (db.chat.select({ id: requests.id }).from(requests).where(rival).get()) return null;
    const unfiled = and(eq(requests.id, id), eq(requests.state, "proposed"));
    return (
      db.chat
        .update(requests)
        .set({ ...filing, state: "filed" })
        .where(unfiled)
        .returning()
        .get() ?? null
    );
  });
}

/** Null when the request has left the state in which it was read: somebody else decided first. */
export async function saveDecision(
  db: Database,
  request: OrderRequest,
  decision: Decision,
): Promise<OrderRequest | null> {
  return writeChat(
    db,
    () =>
      db.chat
        .update(requests)
        .set({ state: decision.decision, decisions: [...request.decisions, decision] })
        .where(and(eq(requests.id, request.id), eq(requests.state, request.state)))
        .returning()
        .get() ?? null,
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
  return db.chat.select({ total: count() }).from(requests).where(inStates(states)).get()?.total ?? 0;
}

const selectForOrder = prepared((chat) =>
  chat
    .select()
    .from(requests)
    .where(and(eq(requests.orderNo, sql.placeholder("orderNo")), isFiled))
    .orderBy(asc(requests.filedAt))
    .prepare(),
);

/** An order's filed requests from any conversation, oldest first. */
export async function listOrderRequests(db: Database, orderNo: string): Promise<OrderRequest[]> {
  return selectForOrder(db.chat).all({ orderNo });
}

const selectForConversation = prepared((chat) =>
  chat
    .select()
    .from(requests)
    .where(eq(requests.conversationId, sql.placeholder("conversationId")))
    .orderBy(asc(requests.proposedAt))
    .prepare(),
);

/** Unfiled proposals too, oldest first. */
export async function listConversationRequests(
  db: Database,
  conversationId: string,
): Promise<OrderRequest[]> {
  return selectForConversation(db.chat).all({ conversationId });
}
