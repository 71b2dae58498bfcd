import type { Database } from "@/db/connection/database";
import type { Translation } from "../layouts/types";
import type { Kind, Numbered, Patches } from "../types";
import { fillContinuationRows, groupOrders } from "./group-orders";
import { completeCodes } from "./product-codes";
import { type ReadContext, type ReadRow, readPatches } from "./read-patches";

/** Native rows as one patch for each record, faulty ones included. */
export async function readRows(
  db: Database,
  kind: Kind,
  translation: Translation,
  context: ReadContext,
): Promise<ReadRow[]> {
  if (kind === "orders") fillContinuationRows(translation.rows, context.warn);
  if (kind === "products") await completeCodes(db, translation.rows, context.warn);
  const lines = readPatches(kind, translation, context);
  return kind === "orders" ? groupOrders(lines, translation, context) : lines;
}

export const soundPatches = (rows: ReadRow[]): Numbered<Patches[Kind]>[] =>
  rows.filter(({ valid }) => valid) as Numbered<unknown>[] as Numbered<Patches[Kind]>[];
