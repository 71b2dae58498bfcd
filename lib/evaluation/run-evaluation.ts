import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { startTrial, type Trial } from "@/lib/chat/trial";
import { createLiveModel } from "@/lib/models/live-model";
import { inspectOllamaModel } from "@/lib/models/ollama/prepare-model";
import { resolveModel } from "@/lib/models/resolve-model";
import { type Runtime, shopOf } from "@/lib/runtime/runtime";
import { openJournal } from "./journal";
import { buildReport, type Report } from "./report/build-report";
import { saveReport } from "./report/save-report";
import { runCase } from "./run-case";
import { type OpenShop, openSampleShop } from "./sample-shops";
import { startPlainTrial } from "./systems/plain-trial";
import type { Attempt, Case, Subject } from "./types";

/** After this many conversations in a row without the model, going on would only measure its outage. */
const OUTAGE = 5;

export interface RunOptions {
  subject: Subject;
  cases: Case[];
  repeat?: number;
  reveal?: boolean;
  /** Start over even if the same run was left unfinished. */
  fresh?: boolean;
  /** Ends the run after the conversation under way. */
  signal?: AbortSignal;
  /** Called once at the start, with what an earlier run left done, and after each conversation. */
  onProgress?(done: number, total: number, attempt?: Attempt): void;
}

export type RunOutcome =
  | { status: "finished"; report: Report; files: { json: string; markdown: string } }
  | { status: "stopped" }
  | { status: "model-down"; cause: string };

async function openShop(owner: Runtime, name: Case["shop"], { model }: Subject): Promise<OpenShop> {
  if (name !== "own") return openSampleShop(owner, name, model ? { [model.name]: model.entry } : {});
  if (model) await owner.models.refresh(owner.config.current());
  return { runtime: owner, rewind() {}, close() {} };
}

async function startConversation(runtime: Runtime, { system, model }: Subject, each: Case): Promise<Trial> {
  const customerId = each.customer ?? null;
  if (system !== "plain") {
    const environment = each.shop === "own" ? "playground" : "widget";
    return startTrial(runtime, { model: model?.name ?? null, customerId, environment });
  }
  const live = createLiveModel(resolveModel(model.name, model.entry, runtime.config.current().env), Date.now);
  await inspectOllamaModel(live);
  return startPlainTrial(runtime, live, customerId);
}

/** Runs every case `repeat` times, one at a time so that the timings are a lone shopper's, and saves the report. */
export async function runEvaluation(owner: Runtime, options: RunOptions): Promise<RunOutcome> {
  const { subject, cases, repeat = 1, reveal = false, fresh = false, signal, onProgress } = options;
  const folder = join(owner.home, "evaluations");
  const journal = openJournal(
    folder,
    [subject, owner.config.current().config.thinking, cases, repeat],
    fresh,
  );
  const planned = Array.from({ length: repeat }, (_, round) => cases.map((each) => ({ each, round }))).flat();
  const shops = new Map<Case["shop"], OpenShop>();
  let withoutModel = 0;
  onProgress?.(journal.attempts.length, planned.length);
  try {
    for (const { each, round } of planned) {
      const { id, topic, split, twin } = each;
      if (journal.attempts.some((done) => done.id === id && done.round === round)) continue;
      // Basic mode never waits for anything, so Ctrl+C would otherwise go unheard.
      await setImmediate();
      if (signal?.aborted) return { status: "stopped" };
      const open = shops.get(each.shop) ?? (await openShop(owner, each.shop, subject));
      shops.set(each.shop, open);
      open.rewind();
      const trial = await startConversation(open.runtime, subject, each);
      const { passed, turns } = await runCase(each, trial, {
        shop: shopOf(open.runtime),
        wantsModel: !!subject.model,
      });
      const attempt = { id, topic, split, twin, round, passed, turns };
      journal.add(attempt);
      onProgress?.(journal.attempts.length, planned.length, attempt);

      const fallen = turns.find(({ fellBack }) => fellBack);
      if (fallen) withoutModel++;
      else if (turns.some(({ figures }) => figures.modelCalls > 0)) withoutModel = 0;
      if (fallen && withoutModel >= OUTAGE && journal.attempts.length < planned.length) {
        return { status: "model-down", cause: fallen.failures[0] ?? "" };
      }
    }
  } finally {
    for (const open of shops.values()) open.close();
  }
  const report = buildReport(journal.attempts, { subject, repeat, reveal, finishedAt: owner.now() });
  const files = saveReport(folder, report, owner.config.current().config.shop.timeZone);
  journal.remove();
  return { status: "finished", report, files };
}
