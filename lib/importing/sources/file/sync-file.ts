import type { SourceOf } from "@/lib/config/source-schema";
import { HOUR_MS } from "@/lib/shop/orders/freshness";
import { importFile } from "../../import-file";
import { describeRejection, describeWarning, InputProblem } from "../../problems";
import { amender, keepingOptions, readKept } from "../keeping";
import { reportPart } from "../report";
import type { RunContext } from "../types";
import { downloadFile, hashOf } from "./download-file";
import { readFolder } from "./read-folder";

const NEEDS_MAPPING =
  "还不知道这个文件的每一列对应什么。请在“导入导出”里手动导入一次同样格式的文件，对应关系会被记住。";

export async function syncFile(context: RunContext, source: SourceOf<"file">): Promise<void> {
  const { shop, run, state, report } = context;
  const { kind, wholeCatalog } = source;
  const known =
    run.mode === "changes" && state.last?.outcome !== "held" && (state.file?.retryAt ?? Infinity) > shop.now()
      ? state.file
      : undefined;
  const file = await (source.url ? downloadFile : readFolder)(context, source, known);
  if (file === "unchanged") return;
  if (file === "unfinished") {
    report.message = "文件还在写入，一分钟后再读。";
    return;
  }
  const { name, bytes, mark, writtenAt = Infinity } = file;
  if (bytes.length === 0) throw new InputProblem("文件是空的。");
  const hash = hashOf(bytes);
  // A file that was written anew says that its orders still stand; one that nothing dates says so only by changing.
  const ordersAt =
    hash === state.file?.hash && !file.writtenAt ? state.ordersAt : Math.min(writtenAt, run.startedAt);
  if (hash === known?.hash) {
    Object.assign(state, { file: { ...known, ...mark }, ordersAt });
    return;
  }

  const options = keepingOptions(context, kind, { releases: () => true });
  const kept = kind === "products" && (await readKept(context, kind));
  const forProducts = kept && {
    wholeCatalog,
    amend: amender(kind, kept),
    spared: kept.others.filter(({ fields }) => fields.includes("商品名称")).map(({ key }) => key),
  };
  const imported = await importFile(shop, { kind, name, bytes }, { ...options, ...forProducts });
  const { outcome, rejected, warnings, created, updated, unchanged } = imported;
  if (outcome === "needs-mapping") throw new InputProblem(NEEDS_MAPPING);
  const problems = rejected.map(describeRejection);
  if (outcome === "refused" || (problems[0] && created + updated + unchanged === 0))
    throw new InputProblem(`${source.url ? "文件" : `${name} `}无法导入。${problems[0] ?? ""}`);
  const skipped = new Set(rejected.map(({ row }) => row)).size;
  reportPart(context, kind, imported, { problems, skipped, warnings: warnings.map(describeWarning) });
  if (!report.delisting)
    Object.assign(state, {
      file: { ...mark, hash, retryAt: skipped ? shop.now() + HOUR_MS : undefined },
      ordersAt,
    });
}
