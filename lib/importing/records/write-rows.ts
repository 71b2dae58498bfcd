import type { Order, Product, Records } from "@/db/schema/shop/records";
import type { ZoneClock } from "@/lib/config/time-zone";
import type { CsvCell } from "../csv-output";
import { headerKey } from "../table/header-key";
import type { Kind } from "../types";
import { ATTRIBUTE_PREFIX, NATIVE_COLUMNS } from "./native-columns";

export function nativeHeaders(kind: Kind, attributes: string[]): string[] {
  const headers = NATIVE_COLUMNS[kind].map(({ header }) => header);
  const taken = new Set(headers.map(headerKey));
  const needsPrefix = (name: string) => taken.has(headerKey(name)) || name.startsWith(ATTRIBUTE_PREFIX);
  return [...headers, ...attributes.map((name) => (needsPrefix(name) ? ATTRIBUTE_PREFIX + name : name))];
}

/** A record in native columns: one row, or for an order a row an item. */
export function nativeRows(
  kind: Kind,
  record: Records[Kind],
  attributes: string[],
  clock: ZoneClock,
): CsvCell[][] {
  const items = (record as Partial<Order>).items;
  const own = new Map(Object.entries((record as Partial<Product>).attributes ?? {}));
  return (items?.length ? items.map((item) => ({ ...record, ...item })) : [record]).map((line) => [
    ...NATIVE_COLUMNS[kind].map(({ field, type }) => {
      const value = line[field as keyof typeof line] ?? null;
      return value === null ? null : type.write(value, clock);
    }),
    ...attributes.map((name) => own.get(name) ?? null),
  ]);
}
