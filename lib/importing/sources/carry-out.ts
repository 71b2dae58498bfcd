import { setTimeout as sleep } from "node:timers/promises";
import { listNotices, touchRun } from "@/db/chat/sources";
import { storageFault } from "@/db/connection/faults";
import type { RunOutcome } from "@/db/schema/chat/sources";
import type { ChatServices } from "@/lib/chat/services";
import type { SourceConfig } from "@/lib/config/source-schema";
import type { Folders } from "@/lib/config/types";
import { shopOf } from "@/lib/shop/shop";
import { InputProblem } from "../problems";
import { syncFile } from "./file/sync-file";
import { emptyReport } from "./report";
import { findSource, finishRun, giveUpRun, stateOf } from "./runs";
import { openShopify } from "./shopify/open-shopify";
import { syncPlatform } from "./sync-platform";
import type { Run, RunContext, RunReport } from "./types";
import { openWooCommerce } from "./woocommerce/open-woocommerce";

const PROGRESS_EVERY_MS = 500;
const STORAGE_FAULTS = {
  locked: "店铺数据正被另一次导入占用。",
  away: "连不上数据库。",
  unwritable: "数据写不进去，请检查磁盘空间。",
};

async function sync(context: RunContext, source: SourceConfig): Promise<void> {
  if (source.type === "file") return syncFile(context, source);
  return syncPlatform(
    context,
    source.type === "shopify" ? await openShopify(context, source) : openWooCommerce(context, source),
  );
}

function outcomeOf({ parts, skipped, message, delisting }: RunReport, isTest: boolean): RunOutcome {
  if (message) return "waiting";
  if (isTest) return "done";
  if (delisting) return "held";
  return skipped || parts.some(({ created, updated, delisted }) => created + updated + delisted)
    ? "done"
    : "unchanged";
}

interface Options extends Partial<Pick<RunContext, "wait" | "unattended">> {
  onProgress?(text: string): void;
}

/** Does the work of a run that has begun, in this process, and records how it went. Undefined if it had been given up. */
export async function carryOut(
  services: ChatServices & Folders,
  runId: number,
  { onProgress, wait = sleep, unattended = false }: Options = {},
): Promise<Run | undefined> {
  const { db, now, home, log } = services;
  const touch = (progress?: string) => touchRun(db, runId, { pid: db.peers.id, seenAt: now(), progress });
  const run = await touch();
  const source = run && findSource(services, run.source);
  if (!run || !source) return run && giveUpRun(services, run).then(() => undefined);

  const { config, env } = services.config.current();
  let toldAt = -Infinity;
  const context: RunContext = {
    shop: shopOf(services),
    home,
    run,
    otherSources: Object.keys(config.sources).filter((name) => name !== run.source),
    unattended: unattended && run.mode === "changes",
    state: await stateOf(services, run.source, source),
    report: emptyReport(),
    notices: await listNotices(db, run.source),
    wait,
    secret(variable) {
      const value = env[variable]?.trim();
      if (!value) throw new InputProblem(`密钥没有填写（.env 里的 ${variable}）。`);
      if (/[^ -~]/.test(value))
        throw new InputProblem(`密钥里混进了汉字或特殊字符（${variable}），请重新复制。`);
      return value;
    },
    progress(text) {
      onProgress?.(text);
      if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
      toldAt = performance.now();
      touch(text).catch((err) => log.warn({ err }, "progress not stored"));
    },
    async confirmLive() {
      if (!(await touch())) throw new InputProblem("这次同步已被取消。");
    },
  };

  const { state, report, notices } = context;
  const outcome = await sync(context, source).then(
    () => outcomeOf(report, run.mode === "test"),
    (err): RunOutcome => {
      const fault = storageFault(err);
      if (!(err instanceof InputProblem)) log.error({ err, source: run.source }, "source failed");
      report.message =
        err instanceof InputProblem
          ? err.message
          : fault
            ? STORAGE_FAULTS[fault]
            : "Daogou 内部出错了，详情见日志。";
      return "failed";
    },
  );
  await finishRun(services, run, {
    outcome,
    report,
    state,
    noticeId: outcome === "failed" ? undefined : notices.at(-1)?.id,
  });
  return { ...run, outcome, report, seenAt: now() };
}
