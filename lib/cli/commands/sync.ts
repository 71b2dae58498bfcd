import { setTimeout as sleep } from "node:timers/promises";
import { describeProblem } from "@/lib/config/parse-config";
import { carryOut } from "@/lib/importing/sources/carry-out";
import { describeRun, emptyReport, OUTCOME_LABELS } from "@/lib/importing/sources/report";
import { beginRun, findSource, type RunOrder } from "@/lib/importing/sources/runs";
import type { Run } from "@/lib/importing/sources/types";
import type { Runtime } from "@/lib/server/runtime/runtime";
import { openHome } from "../open-home";

interface Flags {
  json?: boolean;
  full?: boolean;
  dryRun?: boolean;
  allowDelisting?: boolean;
}

const CLEAR_LINE = "\r\x1b[K";
type Result = Pick<Run, "source" | "mode" | "outcome" | "report">;

async function runOne(runtime: Runtime, source: string, order: RunOrder): Promise<Result> {
  let begun = await beginRun(runtime, source, order);
  if (!begun) console.error(`${source}：正在同步，等它结束…`);
  while (!begun) begun = await sleep(500).then(() => beginRun(runtime, source, order));
  const onProgress = process.stderr.isTTY
    ? (text: string) => process.stderr.write(`${CLEAR_LINE}${source}：${text}`)
    : undefined;
  const run = await carryOut(runtime, begun.id, { onProgress });
  if (onProgress) process.stderr.write(CLEAR_LINE);
  return run ?? { ...begun, outcome: "failed", report: emptyReport("这次同步已被取消。") };
}

function print(run: Result): void {
  console.log(`${run.source}：${OUTCOME_LABELS[run.outcome]}`);
  const { problems, warnings } = run.report ?? emptyReport();
  for (const line of [...describeRun(run), ...problems, ...warnings.map((warning) => `注意：${warning}`)])
    console.log(`  ${line}`);
  if (run.outcome === "held") console.log("  确实要下架的话，请加 --allow-delisting 再运行一次。");
}

function asJson({ source, outcome, report }: Result): object {
  const { parts, problems, skipped, warnings, message, delisting } = report ?? emptyReport();
  const changes = Object.fromEntries(parts.map(({ kind, preview: _preview, ...counts }) => [kind, counts]));
  return {
    name: source,
    outcome,
    changes,
    skipped,
    problems,
    warnings,
    message,
    wouldDelist: delisting?.count,
  };
}

export async function sync(name: string | undefined, flags: Flags): Promise<void> {
  const runtime = await openHome();
  const { config, problems } = runtime.config.current();
  if (problems[0]) throw new Error(describeProblem(problems[0]));
  const all = Object.keys(config.sources);
  if (!all[0])
    throw new Error("还没有数据来源。请在后台的“自动同步”里添加，或写在 config.yaml 的 sources 里。");
  if (name !== undefined && !findSource(runtime, name))
    throw new Error(`没有名为 ${name} 的来源。现有的是：${all.join("、")}。`);

  const order: RunOrder = {
    mode: flags.dryRun ? "test" : flags.full ? "full" : "changes",
    mayDelist: flags.allowDelisting ? Number.MAX_SAFE_INTEGER : 0,
  };
  const results: Result[] = [];
  for (const source of name ? [name] : all.filter((each) => !config.sources[each]?.paused)) {
    const result = await runOne(runtime, source, order);
    results.push(result);
    if (!flags.json) print(result);
  }
  if (flags.json) console.log(JSON.stringify({ sources: results.map(asJson) }));
  else if (!results[0]) console.log("所有来源都已暂停。写上名称可以单独运行其中一个。");
  if (results.some(({ outcome }) => outcome !== "done" && outcome !== "unchanged")) process.exitCode = 1;
}
