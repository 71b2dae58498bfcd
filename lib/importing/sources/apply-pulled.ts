// What was pulled from a platform goes through the importer's rules, like the rows of a file.

import { listUnkeptProducts, type SourceRecord } from "@/db/shop/source-records";
import { zoneClock } from "@/lib/config/time-zone";
import { applyPatches } from "../apply/apply-patches";
import { previewOf } from "../describe-import";
import type { NativeRow } from "../layouts/types";
import { collectWarnings, quoted } from "../problems";
import { ATTRIBUTE_PREFIX } from "../records/native-columns";
import { readRows, soundPatches } from "../records/read-rows";
import type { Kind, Rejection } from "../types";
import { amender, type Kept, keepingOptions, keptKey, readKept } from "./keeping";
import { reportPart, warnOnce } from "./report";
import type { Pulled, RunContext } from "./types";

type PlatformKind = "products" | "orders";

/** The older of two products keeps a code that they share. */
function withoutSharedCodes(pulled: Pulled[]): Pulled[] {
  const holders = new Map<string | undefined, Pulled>();
  return pulled.flatMap((one) => {
    const isFree = ({ cells }: Pulled["rows"][number]): boolean =>
      (holders.get(cells.商品编码) ?? one) === one;
    const [rows, taken] = [one.rows.filter(isFree), one.rows.find((row) => !isFree(row))?.cells.商品编码];
    for (const { cells } of rows) holders.set(cells.商品编码, one);
    const fault =
      taken && `SKU ${quoted(taken)}已经用在${holders.get(taken)?.label}上，请在平台上改成不同的。`;
    return { ...one, rows, fault: one.fault ?? fault };
  });
}

/** Two shops can give one number to different customers' orders, which must never be merged. */
function withoutTakenNumbers(pulled: Pulled[], { others }: Kept): Pulled[] {
  const holders = new Map(others.flatMap(({ key, source, remoteId }) => (remoteId ? [[key, source]] : [])));
  return pulled.map((one) => {
    const holder = holders.get(one.rows[0]?.cells.订单号 ?? "");
    return holder ? { ...one, rows: [], fault: `来源「${holder}」已经有同号的订单。` } : one;
  });
}

/** A platform has no empty cell for an attribute that it has dropped. */
function clearFormerAttributes(patch: Record<string, unknown>, fields: string[] = []): void {
  const former = fields.flatMap((field) =>
    field.startsWith(ATTRIBUTE_PREFIX) ? [[field.slice(ATTRIBUTE_PREFIX.length), null]] : [],
  );
  if (former[0]) patch.attributes = { ...Object.fromEntries(former), ...(patch.attributes as object) };
}

/** Before its first pull, a source's products came from its exports. Those that it lacks are known by their links. */
async function findLeftovers(context: RunContext, site: string, codes: Set<string>): Promise<string[]> {
  const others = (await listUnkeptProducts(context.shop.db)).filter(({ sku }) => !codes.has(sku));
  const leftovers = others.filter(({ url }) => url?.startsWith(`${site}/`)).map(({ sku }) => sku);
  if (others.length > leftovers.length)
    warnOnce(
      context,
      `店里另有 ${others.length - leftovers.length} 件在售商品不来自这个平台，不会被改动。不再卖的请自行下架。`,
    );
  return leftovers;
}

interface Scope {
  /** Whether the platform was asked for this record, so that its absence means something. */
  asked(remoteId: string): boolean;
  /** Given for a full pass. */
  site?: string;
}

export async function applyPulled(
  context: RunContext,
  kind: PlatformKind,
  all: Pulled[],
  { asked, site }: Scope,
): Promise<void> {
  const { shop } = context;
  const sorted = all.toSorted((a, b) => Number(a.id) - Number(b.id));
  const kept = await readKept(context, kind);
  const pulled = kind === "products" ? withoutSharedCodes(sorted) : withoutTakenNumbers(sorted, kept);
  const origins: Pulled[] = [];
  const rows = pulled.flatMap((one) =>
    one.rows.map((row): NativeRow => ({ ...row, number: origins.push(one) })),
  );
  const originOf = (row: number): Pulled | undefined => origins[row - 1];

  const rejected: Rejection[] = [];
  const { warn, list } = collectWarnings();
  const clock = zoneClock(shop.settings.timeZone);
  const read = await readRows(
    shop.db,
    kind,
    { rows },
    { clock, shiftTimesMs: 0, rejected, warn, sourceOf: (header) => header },
  );
  const amend = amender(kind, kept);
  for (const { patch } of read) {
    clearFormerAttributes(patch, kept.own.get(keptKey(kind, patch))?.fields);
    amend(patch);
  }

  // A product that could not be read is not gone. Such an order is let go, and then shows its own age.
  const codes = new Set(read.map(({ patch }) => keptKey(kind, patch)));
  const unread = new Set(sorted.flatMap(({ id, fault }) => (fault ? id : [])));
  const releases = ({ key, remoteId }: SourceRecord): boolean =>
    asked(remoteId ?? "") && (kind === "orders" || !(codes.has(key) || unread.has(remoteId ?? "")));
  const gone = [...kept.own.values()].filter(releases).map(({ key }) => key);
  const leftovers =
    site && kept.own.size === 0 && unread.size === 0 ? await findLeftovers(context, site, codes) : [];

  const applied = await applyPatches<Kind>(shop, kind, soundPatches(read), {
    ...keepingOptions(context, kind, { releases, remoteIdOf: (row) => originOf(row)?.id }),
    delist: kind === "products" ? [...gone, ...leftovers] : undefined,
    warn,
  });
  const faults = [
    ...pulled.flatMap(({ label, fault }) => (fault ? { label, reason: fault } : [])),
    ...[...rejected, ...applied.rejected].map(({ row, reason }) => ({ label: originOf(row)?.label, reason })),
  ];
  reportPart(
    context,
    kind,
    { ...applied, preview: previewOf(kind, applied, rows, clock) },
    {
      problems: [...new Set(faults.map(({ label, reason }) => `${label}：${reason}`))],
      skipped: new Set(faults.map(({ label }) => label)).size,
      warnings: list().map(({ message, rows: [first = 0], count }) =>
        count ? `${originOf(first)?.label}${count > 1 ? `等 ${count} 条` : ""}：${message}` : message,
      ),
    },
  );
}
