import type { ShopRecords } from "@/db/console/records";
import type { ActionResult } from "../forms";

export type RecordKind = keyof ShopRecords;
export const RECORD_KINDS: RecordKind[] = [
  "products",
  "devices",
  "fit",
  "policies",
  "knowledge",
  "promotions",
  "orders",
  "synonyms",
];

export type ShopRecord = ShopRecords[RecordKind];

/** The fields that name one record, such as `{ sku, device }`. */
export type RecordKey = Record<string, string>;

/** A record as a form holds it: texts by column header. */
export type Draft = Record<string, string>;

export interface RecordResult extends ActionResult {
  /** The audit log's entry, when something was written. */
  change?: { action: string; detail: string };
  /** The page to open, when the form's own no longer applies. */
  next?: string;
}
