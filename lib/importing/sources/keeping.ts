// A source's say in an import: which records and fields are its own, and how much it may delist by itself.

import { isDeepStrictEqual } from "node:util";
import type { Product } from "@/db/schema/shop/records";
import {
  countOwnListed,
  deleteSourceRecords,
  readSourceRecords,
  type SourceRecord,
  saveSourceRecords,
} from "@/db/shop/source-records";
import { describeProgress } from "../problems";
import { ATTRIBUTE_PREFIX, NATIVE_COLUMNS } from "../records/native-columns";
import type { ImportOptions, Kind, Planned } from "../types";
import type { RunContext } from "./types";

const MOST_DELISTED = 1 / 5;
const TITLES_SHOWN = 10;

/** A source may leave these empty for the owner to fill in here. */
const OPEN_FIELDS = [
  "category",
  "brand",
  "description",
  "imageUrl",
  "phone",
  "carrier",
  "trackingNo",
  "afterSales",
];

export function keptKey(kind: Kind, record: object): string {
  return NATIVE_COLUMNS[kind]
    .filter(({ role }) => role === "key" || role === "scope")
    .map(({ field }) => String((record as Record<string, unknown>)[field]))
    .join("\n");
}

function fieldsOf(kind: Kind, patch: Record<string, unknown>): string[] {
  const isSet = (field: string): boolean =>
    patch[field] !== undefined && (patch[field] !== null || !OPEN_FIELDS.includes(field));
  return [
    ...NATIVE_COLUMNS[kind]
      .filter(({ field, role }) => isSet(role === "item" ? "items" : field))
      .map(({ header }) => header),
    ...Object.entries(patch.attributes ?? {}).flatMap(([name, value]) =>
      value === null ? [] : ATTRIBUTE_PREFIX + name,
    ),
  ];
}

export interface Kept {
  /** By key. */
  own: Map<string, SourceRecord>;
  /** What the shop's other sources keep. */
  others: SourceRecord[];
}

export async function readKept({ shop, run, otherSources }: RunContext, kind: Kind): Promise<Kept> {
  const others = await Promise.all(otherSources.map((name) => readSourceRecords(shop.db, name, kind)));
  return {
    own: await readSourceRecords(shop.db, run.source, kind),
    others: others.flatMap((records) => [...records.values()]),
  };
}

/** A source clears only what it once filled in, so what the owner or another source has added stays. */
export function amender(kind: Kind, { own, others }: Kept): (patch: Record<string, unknown>) => void {
  const counted = new Set(others.flatMap(({ key, fields }) => (fields.includes("库存") ? key : [])));
  return (patch) => {
    const key = keptKey(kind, patch);
    const { fields = [], gone } = own.get(key) ?? {};
    for (const { header, field } of NATIVE_COLUMNS[kind])
      if (OPEN_FIELDS.includes(field) && patch[field] === null && !fields.includes(header))
        delete patch[field];
    if (patch.attributes)
      patch.attributes = Object.fromEntries(
        Object.entries(patch.attributes).filter(
          ([name, value]) => value !== null || fields.includes(ATTRIBUTE_PREFIX + name),
        ),
      );
    if (patch.stock === null && counted.has(key)) delete patch.stock;
    if (gone) patch.listed ??= true;
  };
}

interface Keeping {
  remoteIdOf?(row: number): string | undefined;
  /** Whether a record that this import does not bring is no longer the source's. A product always stays so. */
  releases(record: SourceRecord): boolean;
}

/** The options with which a source imports. A faulty row never keeps the others out. */
export function keepingOptions(
  { run, report, progress, confirmLive }: RunContext,
  kind: Kind,
  { remoteIdOf, releases }: Keeping,
): Pick<ImportOptions, "dryRun" | "skipInvalid" | "onProgress" | "steward"> {
  const { source, mode, mayDelist } = run;
  return {
    dryRun: mode === "test",
    skipInvalid: true,
    onProgress: (stage) => progress(describeProgress(stage)),
    async steward(db, planned: Planned[], absent: Product[]) {
      const withdrawn = planned.flatMap(({ before, after }) =>
        before && "listed" in before && before.listed && !(after as Product).listed ? before : [],
      );
      const leaving = [...withdrawn, ...absent].filter(({ demo }) => !demo);
      const of = leaving[0] ? await countOwnListed(db) : 0;
      if (leaving.length > Math.max(mayDelist, of * MOST_DELISTED))
        report.delisting = {
          count: leaving.length,
          of,
          titles: leaving.slice(0, TITLES_SHOWN).map(({ title }) => title),
        };
      if (mode === "test" || (kind === "products" && report.delisting)) return false;

      await confirmLive();
      const kept = await readSourceRecords(db, source, kind);
      const records = planned.map(
        ({ after, patch, row }): SourceRecord => ({
          kind,
          key: keptKey(kind, after),
          source,
          remoteId: remoteIdOf?.(row) ?? null,
          fields: fieldsOf(kind, patch as Record<string, unknown>),
          gone: false,
        }),
      );
      for (const { sku: key } of absent)
        records.push({ kind, key, source, remoteId: null, fields: [], ...kept.get(key), gone: true });
      await saveSourceRecords(
        db,
        records.filter((record) => !isDeepStrictEqual(record, kept.get(record.key))),
      );
      if (kind === "products") return true;
      for (const { key } of records) kept.delete(key);
      await deleteSourceRecords(
        db,
        source,
        kind,
        [...kept.values()].filter(releases).map(({ key }) => key),
      );
      return true;
    },
  };
}
