import { zoneClock } from "@/lib/config/time-zone";
import type { Shop } from "@/lib/shop/shop";
import { applyPatches, NO_CHANGES } from "./apply/apply-patches";
import { describeLayout, previewOf } from "./describe-import";
import { importDocument } from "./documents/import-document";
import { readDocument } from "./documents/read-document";
import { readSheets } from "./files/read-sheets";
import { type ChosenLayout, chooseLayout, headerScoreFor } from "./layouts/choose-layout";
import { keepMapping } from "./layouts/mapping";
import { collectWarnings, InputProblem, rejectionAt, rejectionFrom } from "./problems";
import { requiredHeaders } from "./records/native-columns";
import type { ReadRow } from "./records/read-patches";
import { readRows, soundPatches } from "./records/read-rows";
import { findTable } from "./table/find-table";
import type { ImportOptions, ImportReport, ImportSource, Kind, Rejection, Warn } from "./types";

type Result = Omit<ImportReport, "rejected" | "warnings">;

function mappingRequest(kind: Kind, { mapping }: ChosenLayout): string {
  const missing = requiredHeaders(kind).filter((header) => !Object.values(mapping).includes(header));
  if (missing.join() === "商品编码" && kind === "products")
    return "没有找到「商品编码」列。如果有，请指出是哪一列；没有的话，会按名称和规格生成。请先确认每一列对应什么。";
  const lacks =
    missing.length > 0 ? `没有找到${missing.map((header) => `「${header}」`).join("、")}列。` : "";
  return `${lacks}表头不是标准列名（必需：${requiredHeaders(kind).join("、")}），请先确认每一列对应什么。`;
}

/** The SKUs that a whole catalogue holds. A row that was skipped still speaks for its product. */
function catalogSkus(
  rows: ReadRow[],
  spared: string[],
  rejected: Rejection[],
  warn: Warn,
): Set<string> | undefined {
  const named = rows.filter(({ patch }) => patch.sku);
  if (named.length === 0)
    throw new InputProblem("文件里没有商品，不能作为完整的商品目录，否则所有商品都会下架。");
  const namedRows = new Set(named.map(({ row }) => row));
  if (rejected.every(({ row }) => namedRows.has(row)))
    return new Set([...spared, ...named.map(({ patch }) => String(patch.sku))]);
  warn("有的行读不出商品编码，无法确定哪些商品不在文件里，因此没有下架任何商品。");
  return undefined;
}

async function run(
  shop: Shop,
  source: ImportSource,
  options: ImportOptions,
  rejected: Rejection[],
  warn: Warn,
): Promise<Result> {
  const { kind } = source;
  if (options.wholeCatalog && kind !== "products")
    throw new InputProblem("只有商品文件可以作为完整的商品目录导入。");
  if (options.replaceAttributes && kind !== "products") throw new InputProblem("只有商品才有属性可以替换。");
  options.onProgress?.({ stage: "reading", done: 0, total: source.bytes.length });
  const document = kind === "knowledge" && (await readDocument(source, warn));
  if (document) return importDocument(shop, document, options, rejected, warn);
  if (Object.values(options.document ?? {}).some((given) => given?.length))
    throw new InputProblem("标题和适用范围只能为文档指定。表格请写在「标题」「商品编码」「分类」列里。");
  const score = headerScoreFor(kind);
  const table = findTable(await readSheets(source, score, warn), score, rejected, warn);
  const chosen = await chooseLayout(shop, kind, table, options.mapping, warn);
  const layout = describeLayout(kind, table, chosen);
  const { translation, mapping } = chosen;
  if (!translation) {
    rejected.splice(0, rejected.length, rejectionAt(table.headerRow, mappingRequest(kind, chosen)));
    return { ...NO_CHANGES, outcome: "needs-mapping", layout };
  }
  if (translation.rows.length === 0 && rejected.length === 0) warn("文件里只有表头，没有数据。");

  const clock = zoneClock(shop.settings.timeZone);
  const sourceOf = (target: string) =>
    Object.keys(mapping).find((header) => mapping[header] === target) ?? target;
  const context = { clock, shiftTimesMs: options.shiftTimesMs ?? 0, rejected, warn, sourceOf };
  const rows = await readRows(shop.db, kind, translation, context);
  for (const { patch } of rows) {
    if (options.replaceAttributes) patch.replaceAttributes = true;
    options.amend?.(patch);
  }

  // Sound rows are checked even beside faulty ones, so that one attempt shows every fault.
  const blocked = rejected.length > 0 && !options.skipInvalid;
  const applied = await applyPatches(shop, kind, soundPatches(rows), {
    ...options,
    dryRun: options.dryRun || blocked,
    wholeCatalog: options.wholeCatalog ? catalogSkus(rows, options.spared ?? [], rejected, warn) : undefined,
    warn,
  });
  const { accepted, rejected: conflicts, created, updated, unchanged, delisted } = applied;
  for (const conflict of conflicts) rejected.push(conflict);
  const preview = previewOf(kind, applied, translation.rows, clock);
  if (blocked || !accepted) return { ...NO_CHANGES, outcome: "refused", layout, preview };
  if (options.mapping && chosen.mappable && !options.dryRun) await keepMapping(shop.db, kind, mapping);
  return { created, updated, unchanged, delisted, outcome: "accepted", layout, preview };
}

/** File → table → layout → patches → shop. Faults of the input are reported, never thrown. */
export async function importFile(
  shop: Shop,
  source: ImportSource,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const rejected: Rejection[] = [];
  const warnings = collectWarnings();
  try {
    const result = await run(shop, source, options, rejected, warnings.warn);
    return { ...result, rejected: rejected.sort((a, b) => a.row - b.row), warnings: warnings.list() };
  } catch (error) {
    return refusal(rejectionFrom(error));
  }
}

/** The report for a file that is refused whole. */
export function refusal(rejection: Rejection): ImportReport {
  return { ...NO_CHANGES, outcome: "refused", rejected: [rejection], warnings: [] };
}
