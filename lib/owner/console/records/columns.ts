import type { Database } from "@/db/connection/database";
import { findRecords, type ShopRecords } from "@/db/console/records";
import { NATIVE_COLUMNS, type NativeColumn } from "@/lib/importing/records/native-columns";
import { line } from "@/lib/importing/values/texts";
import { maskAddress, maskName, maskPhone } from "@/lib/shop/privacy";
import type { RecordKey, RecordKind, ShopRecord } from "./types";

/** The columns that hold one value a record. An order's items are apart. */
export const COLUMNS: Record<RecordKind, NativeColumn[]> = {
  ...NATIVE_COLUMNS,
  orders: NATIVE_COLUMNS.orders.filter(({ role }) => role !== "item"),
  synonyms: [
    { header: "顾客的说法", field: "word", type: line, role: "key" },
    { header: "店里的叫法", field: "meaning", type: line, role: "required" },
  ],
};

export const ITEM_COLUMNS = NATIVE_COLUMNS.orders.filter(({ role }) => role === "item");

/** The columns that hold a shopper's details. */
export const MASKS: Record<string, (text: string) => string> = {
  收货人: maskName,
  手机号: maskPhone,
  收货地址: maskAddress,
};

/** Other keys stay as they are, because fit rows, requests and the shop's own system refer to them. */
export const canRename = (kind: RecordKind): boolean =>
  ["policies", "knowledge", "promotions", "synonyms"].includes(kind);

export const keyColumns = (kind: RecordKind): NativeColumn[] =>
  COLUMNS[kind].filter(({ role }) => role === "key" || role === "scope");

export const valueIn = (source: object, field: string): unknown => Reflect.get(source, field);

/** The key in a record, or in a page's parameters. */
export function keyOf(kind: RecordKind, source: ShopRecord | Record<string, unknown>): RecordKey {
  return Object.fromEntries(
    keyColumns(kind).map(({ field }) => [field, [valueIn(source, field) ?? ""].flat().join("|")]),
  );
}

export const nameOf = (key: RecordKey): string => Object.values(key).filter(Boolean).join(" / ");

export async function findRecord<K extends RecordKind>(
  db: Database,
  kind: K,
  key: RecordKey,
): Promise<ShopRecords[K] | undefined> {
  return (await findRecords(db, kind, { equal: keyOf(kind, key), limit: 1 }))[0];
}
