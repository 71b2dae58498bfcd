import { listSavedChecks } from "@/db/console/saved-checks";
import { describeMeaning } from "@/lib/owner/console/meaning-status";
import { chooseSubject } from "@/lib/owner/evaluation/choose-subject";
import { caseOfSavedCheck, loadCases, type Selection, selectCases } from "@/lib/owner/evaluation/load-cases";
import { loadFolder } from "@/lib/owner/evaluation/load-folder";
import { formatTotals } from "@/lib/owner/evaluation/report/format-report";
import { type RunOptions, runEvaluation } from "@/lib/owner/evaluation/run-evaluation";
import type { System } from "@/lib/owner/evaluation/types";
import type { Runtime } from "@/lib/server/runtime/runtime";
import { openHome } from "../open-home";

interface Flags extends Selection {
  system?: System;
  model?: string;
  repeat: string;
  parallel: string;
  saved?: boolean;
  fresh?: boolean;
  json?: boolean;
}

const MOST_REPEATS = 20;
const MOST_PARALLEL = 32;
const RESUME = "再次运行同一条命令可以继续，加 --fresh 则从头开始。";

function readCount(flag: string, given: string, most: number): number {
  const count = Number(given);
  if (!Number.isInteger(count) || count < 1 || count > most)
    throw new Error(`${flag} 应为 1 到 ${most} 的整数。`);
  return count;
}

async function chooseCases(
  runtime: Runtime,
  folder: string | undefined,
  flags: Flags,
): Promise<Pick<RunOptions, "cases" | "shops">> {
  if (folder !== undefined) {
    if (flags.saved) throw new Error("--saved 运行的是后台保存的检查，不能再指定文件夹。");
    const { cases, shops } = loadFolder(folder);
    return { cases: selectCases(cases, flags), shops };
  }
  if (!flags.saved) return { cases: selectCases(loadCases(runtime.packageRoot), flags) };
  const checks = await listSavedChecks(runtime.db);
  if (!checks[0]) throw new Error("还没有保存的检查。在后台的对话里写下正确答案，那个问题就会成为一条检查。");
  return { cases: checks.map(caseOfSavedCheck) };
}

function printProgress(reveal = false): RunOptions["onProgress"] {
  return (done, total, attempt) => {
    if (!attempt)
      return console.error(done ? `接着上次继续：已完成 ${done}/${total}。` : `共 ${total} 段对话。`);
    const outcome = attempt.turns.some(({ fellBack }) => fellBack) ? "模型没有回答" : "未通过";
    const isOpen = reveal || attempt.split === "tuning";
    console.error(
      `[${done}/${total}] ${isOpen ? `${attempt.id} ${attempt.passed ? "通过" : outcome}` : "保留集"}`,
    );
  };
}

function stopOnInterrupt(): AbortSignal {
  const stop = new AbortController();
  process.once("SIGINT", () => {
    console.error("进行中的对话结束后停止；再按一次 Ctrl+C 立即退出。");
    stop.abort();
  });
  return stop.signal;
}

export async function evalCommand(folder: string | undefined, flags: Flags): Promise<void> {
  const { reveal, fresh, json, saved } = flags;
  const repeat = readCount("--repeat", flags.repeat, MOST_REPEATS);
  const parallel = readCount("--parallel", flags.parallel, MOST_PARALLEL);
  const runtime = await openHome();
  const chosen = await chooseCases(runtime, folder, flags);
  const subject = await chooseSubject(runtime.config.current(), flags);
  const started = runtime.encoders.start();
  if (runtime.encoders.state().stage !== "off") console.error("正在准备按意思查找，第一次可能要几分钟…");
  await started;
  const status = runtime.meaning.status();
  if (status.stage === "failed") console.error(describeMeaning(status));
  const watching = { signal: stopOnInterrupt(), onProgress: printProgress(reveal) };
  const outcome = await runEvaluation(runtime, {
    subject,
    ...chosen,
    repeat,
    parallel,
    reveal,
    fresh,
    ...watching,
  });
  if (outcome.status === "stopped") throw new Error(`评测已暂停。${RESUME}`);
  if (outcome.status === "model-down") {
    throw new Error(`模型连续没有回答，评测已暂停：${outcome.cause}\n请用 daogou doctor 检查。${RESUME}`);
  }
  const { report, files } = outcome;
  console.log(json ? JSON.stringify(report, null, 2) : formatTotals(report));
  console.error(`报告：${files.markdown}\n数据：${files.json}`);
  if (saved && report.attempts.some(({ passed }) => !passed)) process.exitCode = 1;
  // Its process would keep this one running.
  runtime.encoders.close();
}
