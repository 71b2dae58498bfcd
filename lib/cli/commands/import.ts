import { basename } from "node:path";
import { importAddress, importPath } from "@/lib/importing/import-path";
import {
  describeCounts,
  describeExposure,
  describeProgress,
  describeRejection,
  describeWarning,
} from "@/lib/importing/problems";
import { rowAt, sheetAt } from "@/lib/importing/table/places";
import {
  AS_ATTRIBUTE,
  IGNORED,
  type ImportReport,
  type Kind,
  type Mapping,
  type Progress,
} from "@/lib/importing/types";
import { shopOf } from "@/lib/shop/shop";
import { openHome } from "../open-home";

interface Flags {
  json?: boolean;
  dryRun?: boolean;
  skipInvalid?: boolean;
  wholeCatalog?: boolean;
  replaceAttributes?: boolean;
  acceptMapping?: boolean;
  map?: string[];
  title?: string;
  sku?: string[];
  category?: string[];
  allowPrivate?: boolean;
}

const REJECTIONS_SHOWN = 50;
const CLEAR_LINE = "\r\u001b[K";

function mappingFrom({ map, acceptMapping }: Flags): Mapping | undefined {
  if (!map) return acceptMapping ? {} : undefined;
  return Object.fromEntries(
    map.map((pair) => {
      const [, header, target] = /^(.+)=(.+)$/.exec(pair) ?? [];
      if (!header || !target)
        throw new Error(`--map ${pair} 应写成“文件里的列名=标准列名”，如 --map 售价=价格。`);
      return [header, target.trim()];
    }),
  );
}

function printProposal({ layout }: ImportReport): void {
  console.error("建议的对应关系：");
  for (const { header, target, example } of layout?.columns ?? []) {
    console.error(
      `  ${header} → ${target}${example ? `（如 ${example.replace(/\s+/g, " ").slice(0, 30)}）` : ""}`,
    );
  }
  console.error(
    "没问题请加 --accept-mapping；要修改请加 --map 列名=标准列名（或 属性、忽略），可写多次。导入成功后会记住。",
  );
}

function printReport(kind: Kind, report: ImportReport, { dryRun }: Flags): void {
  const { outcome, rejected, layout, preview, document } = report;
  for (const rejection of rejected.slice(0, REJECTIONS_SHOWN)) console.error(describeRejection(rejection));
  if (rejected.length > REJECTIONS_SHOWN)
    console.error(`……共 ${rejected.length} 处问题，加 --json 可查看全部。`);
  if (outcome !== "accepted") {
    console.error(`没有导入任何数据。${preview ? "请修改后重试，或加 --skip-invalid 跳过这些行。" : ""}`);
    return;
  }
  console.log(
    document
      ? `${document.format}文档「${document.title}」，共 ${document.passages.length} 段`
      : `格式：${layout?.name}`,
  );
  for (const { section, text } of (dryRun && document?.passages) || [])
    console.log(`\n${section && `【${section}】\n`}${text}`);
  const renamed =
    layout?.columns.filter(({ header, target }) => ![header, IGNORED, AS_ATTRIBUTE].includes(target)) ?? [];
  if (dryRun && renamed.length > 0)
    console.log(`列的对应关系：${renamed.map(({ header, target }) => `${header} → ${target}`).join("、")}`);
  for (const line of describeExposure(kind, report)) console.log(line);
  for (const { header, count, examples } of preview?.changes ?? []) {
    console.log(`「${header}」改动 ${count} 条${count > examples.length ? "，例如" : ""}：`);
    for (const { record, before, after } of examples)
      console.log(`  ${record}：${before || "（空）"} → ${after || "（空）"}`.replaceAll("\n", " "));
  }
  const skipped = new Set(rejected.map(({ row }) => row)).size;
  console.log(
    `${dryRun ? "试运行，没有写入。将" : "导入完成："}${describeCounts(report)}${skipped ? `，跳过 ${skipped} 行` : ""}。`,
  );
}

function printJson(kind: Kind, report: ImportReport, { wholeCatalog }: Flags): void {
  const { outcome, created, updated, rejected, delisted } = report;
  if (outcome === "accepted" && kind === "products")
    for (const line of describeExposure(kind, report)) console.error(line);
  const rows = rejected.map(({ row, reason }) => ({
    row: rowAt(row),
    reason: sheetAt(row) ? `${sheetAt(row)}：${reason}` : reason,
  }));
  console.log(JSON.stringify({ created, updated, rejected: rows, ...(wholeCatalog && { delisted }) }));
}

export async function importCommand(kind: Kind, file: string, flags: Flags): Promise<void> {
  const mapping = mappingFrom(flags);
  const runtime = await openHome();
  const onProgress = process.stderr.isTTY
    ? (progress: Progress) => process.stderr.write(CLEAR_LINE + describeProgress(progress))
    : undefined;
  const document = { title: flags.title, skus: flags.sku, categories: flags.category };
  const options = { ...flags, mapping, document, onProgress };
  const report = await (kind === "knowledge" && /^https?:\/\//i.test(file)
    ? importAddress(shopOf(runtime), file, options)
    : importPath(shopOf(runtime), { kind, name: basename(file), path: file }, options));
  if (onProgress) process.stderr.write(CLEAR_LINE);
  for (const warning of report.warnings) console.error(`注意：${describeWarning(warning)}`);
  (flags.json ? printJson : printReport)(kind, report, flags);
  if (report.outcome === "needs-mapping") printProposal(report);
  if (report.outcome !== "accepted") process.exitCode = 1;
}
