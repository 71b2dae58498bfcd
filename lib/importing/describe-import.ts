import { isDeepStrictEqual } from "node:util";
import type { Order, Product, Records } from "@/db/schema/shop/records";
import type { ZoneClock } from "@/lib/config/time-zone";
import type { Applied } from "./apply/apply-patches";
import type { Update } from "./apply/types";
import type { ChosenLayout } from "./layouts/choose-layout";
import type { NativeRow } from "./layouts/types";
import { shortened } from "./problems";
import { NATIVE_COLUMNS } from "./records/native-columns";
import { nativeHeaders, nativeRows } from "./records/write-rows";
import { firstValues } from "./table/first-values";
import { isPrivateColumn } from "./table/private-columns";
import type { Table } from "./table/types";
import { type ColumnChanges, IGNORED, type ImportReport, type Kind, type Preview } from "./types";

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
function describeChanges(kind: Kind, updates: Update<Kind>[], clock: ZoneClock): ColumnChanges[] {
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

/** What became of each of the file's columns. A private column's values appear nowhere. */
export function describeLayout(kind: Kind, table: Table, layout: ChosenLayout): ImportReport["layout"] {
  const targets = new Map(Object.entries(layout.mapping));
  const columns = [...new Set(table.headers)].filter(Boolean).map((header) => {
    const target = targets.get(header) ?? IGNORED;
    const withheld = target === IGNORED && isPrivateColumn(header, kind);
    const [example = ""] = firstValues(table, header);
    return { header, target, private: withheld, example: withheld ? "" : shortened(example) };
  });
  return { name: layout.name, mappable: layout.mappable, columns };
}

export function previewOf(
  kind: Kind,
  { sample, updates }: Applied<Kind>,
  source: NativeRow[],
  clock: ZoneClock,
): Preview {
  const names = new Set<string>();
  for (const { attributes = [] } of source) for (const [name, text] of attributes) if (text) names.add(name);
  const attributes = [...names].filter((name) => !isPrivateColumn(name));
  const rows = sample
    .flatMap((record) => nativeRows(kind, record, attributes, clock))
    .map((row) => row.map((cell) => shortened(String(cell ?? ""))));
  const kept = new Set<string>();
  for (const { after } of updates as Update<"products">[])
    for (const name in after.listed ? after.attributes : {}) kept.add(name);
  const isFilled = (_: string, index: number) => rows.some((row) => row[index]);
  return {
    headers: nativeHeaders(kind, attributes).filter(isFilled),
    rows: rows.map((row) => row.filter(isFilled)),
    attributes,
    otherAttributes: [...kept].filter((name) => !names.has(name)),
    changes: describeChanges(kind, updates, clock),
  };
}
