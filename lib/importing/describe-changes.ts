import { isDeepStrictEqual } from "node:util";
import type { Order, Product, Records } from "@/db/schema/shop/records";
import type { ZoneClock } from "@/lib/config/time-zone";
import type { Update } from "./apply/types";
import { shortened } from "./problems";
import { NATIVE_COLUMNS } from "./records/native-columns";
import type { ColumnChanges, Kind } from "./types";

const EXAMPLES = 10;

type Field = [header: string, before: unknown, after: unknown, write: (value: never) => unknown];

const itemsText = (items: Order["items"]): string =>
  items
    .map(
      ({ title, quantity, priceCents }) => `${title}×${quantity}${priceCents ? ` ¥${priceCents / 100}` : ""}`,
    )
    .join("、");

function fieldsOf(kind: Kind, { before, after }: Update<Kind>, clock: ZoneClock): Field[] {
  const both = (field: string) =>
    [before[field as keyof Records[Kind]], after[field as keyof Records[Kind]]] as const;
  const [old = {}, fresh = {}] = [before, after].map((record) => (record as Partial<Product>).attributes);
  return [
    ...NATIVE_COLUMNS[kind]
      .filter(({ role }) => role !== "item")
      .map(({ header, field, type }): Field => [header, ...both(field), (value) => type.write(value, clock)]),
    ["订单里的商品", ...both("items"), itemsText],
    ...Object.keys({ ...old, ...fresh }).map(
      (name): Field => [`属性：${name}`, old[name], fresh[name], String],
    ),
  ];
}

/** Two texts from shortly before their first difference, so that shortening cannot hide it. */
function fromDifference(before: string, after: string): { before: string; after: string } {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const show = (text: string) => shortened(same > 40 ? `…${text.slice(same - 20)}` : text);
  return { before: show(before), after: show(after) };
}

/** What an import overwrites, by column, so that one changed price is not lost among a thousand stock levels. */
export function describeChanges(kind: Kind, updates: Update<Kind>[], clock: ZoneClock): ColumnChanges[] {
  const columns = new Map<string, ColumnChanges>();
  for (const update of updates) {
    for (const [header, before, after, write] of fieldsOf(kind, update, clock)) {
      if (before === after || isDeepStrictEqual(before, after)) continue;
      const column = columns.get(header) ?? { header, count: 0, examples: [] };
      columns.set(header, column);
      if (column.count++ >= EXAMPLES) continue;
      const text = (value: unknown) => ((value ?? null) === null ? "" : String(write(value as never) ?? ""));
      const title = kind === "products" ? ` ${(update.before as Product).title}` : "";
      const record = shortened(update.key.replace("\n", " ") + title);
      column.examples.push({ record, ...fromDifference(text(before), text(after)) });
    }
  }
  return [...columns.values()];
}
