// How old order data is. A source does not write an order that has not changed, so its last run speaks for it.

import { readSourceState } from "@/db/chat/sources";
import type { Database } from "@/db/connection/database";
import type { Order } from "@/db/schema/shop/records";
import { findKeepers, listOrderSources } from "@/db/shop/source-records";
import type { Shop } from "../shop";

export const HOUR_MS = 3_600_000;

async function lastConfirmed(db: Database, sources: string[], writtenAt: number): Promise<number> {
  const states = await Promise.all(sources.map((source) => readSourceState(db, source)));
  return Math.max(writtenAt, ...states.map(({ ordersAt = 0 }) => ordersAt));
}

/** `writtenAt` is when any order was last stored. */
export async function ordersKnownAt(db: Database, writtenAt: number | null): Promise<number | null> {
  return writtenAt === null ? null : lastConfirmed(db, await listOrderSources(db), writtenAt);
}

/** `outdated`: the order may well have moved on since, and an answer should say so. */
export async function freshnessOf(
  { db, now, settings }: Shop,
  { orderNo, updatedAt, state, demo }: Order,
): Promise<{ at: number; outdated: boolean }> {
  const sources = (await findKeepers(db, "orders", orderNo)).map(({ source }) => source);
  const at = await lastConfirmed(db, sources, updatedAt);
  const isOpen = !demo && !["completed", "cancelled", "refunded"].includes(state);
  // What is kept up to date by itself is expected to be fresher.
  const hours = sources[0] ? 1 : settings.staleOrderHours;
  return { at, outdated: isOpen && now() - at > hours * HOUR_MS };
}
