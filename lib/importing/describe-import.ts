import type { ChosenLayout } from "./layouts/choose-layout";
import type { NativeRow } from "./layouts/types";
import { nativeHeaders, nativeRows } from "./records/write-rows";
import { isPrivateColumn } from "./table/private-columns";
import type { Table } from "./table/types";
import { IGNORED, type ImportReport, type Kind, type Preview, type Records } from "./types";
import type { ZoneClock } from "./values/zone-clock";

const EXAMPLE_LENGTH = 80;
const EXAMPLE_ROWS = 200;

const shortened = (text: string): string =>
  text.length > EXAMPLE_LENGTH ? `${text.slice(0, EXAMPLE_LENGTH)}…` : text;

/** What became of each of the file's columns. A private column's values appear nowhere. */
export function describeLayout(
  kind: Kind,
  { headers, rows }: Table,
  layout: ChosenLayout,
): ImportReport["layout"] {
  const targets = new Map(Object.entries(layout.mapping));
  const columns = [...new Set(headers)].filter(Boolean).map((header) => {
    const index = headers.indexOf(header);
    const target = targets.get(header) ?? IGNORED;
    const withheld = target === IGNORED && isPrivateColumn(header, kind);
    const example = rows.slice(0, EXAMPLE_ROWS).find(({ cells }) => cells[index])?.cells[index] ?? "";
    return { header, target, private: withheld, example: withheld ? "" : shortened(example) };
  });
  return { name: layout.name, mappable: layout.mappable, columns };
}

export function previewOf(
  kind: Kind,
  sample: Records[Kind][],
  source: NativeRow[],
  clock: ZoneClock,
): Preview {
  const names = new Set<string>();
  for (const { attributes = [] } of source) for (const [name, text] of attributes) if (text) names.add(name);
  const attributes = [...names].filter((name) => !isPrivateColumn(name));
  const rows = sample
    .flatMap((record) => nativeRows(kind, record, attributes, clock))
    .map((row) => row.map((cell) => shortened(String(cell ?? ""))));
  const isFilled = (_: string, index: number) => rows.some((row) => row[index]);
  return {
    headers: nativeHeaders(kind, attributes).filter(isFilled),
    rows: rows.map((row) => row.filter(isFilled)),
    attributes,
  };
}
