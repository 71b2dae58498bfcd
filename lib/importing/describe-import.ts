import type { ZoneClock } from "@/lib/config/time-zone";
import type { Applied } from "./apply/apply-patches";
import type { Update } from "./apply/types";
import { describeChanges } from "./describe-changes";
import type { ChosenLayout } from "./layouts/choose-layout";
import type { NativeRow } from "./layouts/types";
import { shortened } from "./problems";
import { nativeHeaders, nativeRows } from "./records/write-rows";
import { firstValues } from "./table/first-values";
import { isPrivateColumn } from "./table/private-columns";
import type { Table } from "./table/types";
import { IGNORED, type ImportReport, type Kind, type Preview } from "./types";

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
