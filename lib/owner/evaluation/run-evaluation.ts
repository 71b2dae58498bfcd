import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { startTrial, type Trial } from "@/lib/chat/trial";
import { formatTime } from "@/lib/config/time-zone";
import { createLiveModel } from "@/lib/models/live-model";
import { inspectOllamaModel } from "@/lib/models/ollama/prepare-model";
import { resolveModel } from "@/lib/models/resolve-model";
import { shopOf } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { type Journal, openJournal } from "./journal";
import { openShops } from "./open-shops";
import { startPlainTrial } from "./plain-trial";
import { buildReport, type Report } from "./report/build-report";
import { formatReport } from "./report/format-report";
import { runCase } from "./run-case";
import type { OpenShop } from "./temporary-shop";
import { type Attempt, type Case, OWN_SHOP, type ShopFiles, type Subject } from "./types";

function saveReport(folder: string, report: Report, timeZone: string): { json: string; markdown: string } {
  const time = formatTime(report.finishedAt, timeZone, "YYYYMMDD-HHmmss");
  const model = report.model ? `-${report.model.name.replace(/[^\p{L}\p{N}.-]+/gu, "_")}` : "";
  const path = join(folder, `${time}-${report.system}${model}`);
  const files = { json: `${path}.json`, markdown: `${path}.md` };
  writeFileSync(files.json, JSON.stringify(report, null, 2));
  writeFileSync(files.markdown, formatReport(report));
  return files;
}

/** After this many conversations in a row without the model, going on would only measure its outage. */
const OUTAGE = 5;

export interface RunOptions {
  subject: Subject;
  cases: Case[];
  /** The shops of the cases' folder, by name. They go before built-in shops. */
  shops?: Map<string, ShopFiles>;
  repeat?: number;
  /** How many conversations to hold at once. Only with 1 are the timings a lone shopper's. */
  parallel?: number;
  reveal?: boolean;
  /** Start over even if the same run was left unfinished. */
  fresh?: boolean;
  /** Ends the run after the conversations under way. */
  signal?: AbortSignal;
  /** Called once at the start, with what an earlier run left done, and after each conversation. */
  onProgress?(done: number, total: number, attempt?: Attempt): void;
}

type Pause = { status: "stopped" } | { status: "model-down"; cause: string };
export type RunOutcome =
  Pause | { status: "finished"; report: Report; files: { json: string; markdown: string } };

type Planned = { each: Case; round: number };

const attemptAt = ({ attempts }: Journal, { each, round }: Planned): Attempt | undefined =>
  attempts.find((done) => done.id === each.id && done.round === round);

async function startConversation(
  services: OwnerServices,
  { system, model }: Subject,
  each: Case,
): Promise<Trial> {
  const customerId = each.customer ?? null;
  if (system !== "plain") {
    const environment = each.shop === OWN_SHOP ? "playground" : "widget";
    return startTrial(services, { model: model?.name ?? null, customerId, environment });
  }
  const live = createLiveModel(
    resolveModel(model.name, model.entry, services.config.current().env),
    Date.now,
  );
  await inspectOllamaModel(live);
  return startPlainTrial(services, live, customerId);
}

/** Holds the conversations that the journal lacks. Gives the reason if it had to stop. */
async function holdConversations(
  planned: Planned[],
  shops: Map<string, OpenShop>,
  journal: Journal,
  { subject, parallel = 1, signal, onProgress }: RunOptions,
): Promise<Pause | undefined> {
  const waiting = planned.filter((plan) => !attemptAt(journal, plan));
  const atOnce = Math.min(parallel, waiting.length);
  let withoutModel = 0;
  let pause: Pause | undefined;

  const hold = async ({ each, round }: Planned): Promise<void> => {
    const { id, topic, split, twin, shop } = each;
    const services = (shops.get(shop) as OpenShop).forConversation();
    const trial = await startConversation(services, subject, each);
    const { passed, turns } = await runCase(each, trial, {
      shop: shopOf(services),
      wantsModel: !!subject.model,
    });
    const attempt = { id, topic, split, twin, shop, round, parallel: atOnce, passed, turns };
    journal.add(attempt);
    onProgress?.(journal.attempts.length, planned.length, attempt);

    const fallen = turns.find(({ fellBack }) => fellBack);
    if (fallen) withoutModel++;
    else if (turns.some(({ figures }) => figures.modelCalls > 0)) withoutModel = 0;
    if (fallen && withoutModel >= OUTAGE) pause ??= { status: "model-down", cause: fallen.failures[0] ?? "" };
  };
  const work = async (): Promise<void> => {
    for (let plan = waiting.shift(); plan; plan = waiting.shift()) {
      // Basic mode never waits for anything, so Ctrl+C would otherwise go unheard.
      await setImmediate();
      if (signal?.aborted) pause ??= { status: "stopped" };
      if (pause) return;
      await hold(plan).catch((error: unknown) => {
        waiting.length = 0;
        throw error;
      });
    }
  };

  onProgress?.(journal.attempts.length, planned.length);
  // Even after an error the others must end first, since their shops are about to close.
  for (const ended of await Promise.allSettled(Array.from({ length: atOnce }, work))) {
    if (ended.status === "rejected") throw ended.reason;
  }
  return journal.attempts.length < planned.length ? pause : undefined;
}

/** Runs every case `repeat` times and saves the report. */
export async function runEvaluation(owner: OwnerServices, options: RunOptions): Promise<RunOutcome> {
  const { subject, cases, shops: written = new Map(), repeat = 1, reveal = false, fresh = false } = options;
  const { thinking, shop } = owner.config.current().config;
  const folder = join(owner.home, "evaluations");
  const planned = Array.from({ length: repeat }, (_, round) => cases.map((each) => ({ each, round }))).flat();
  const shops = await openShops(owner, cases, written, subject);
  try {
    const state = owner.encoders.state();
    const encoder = state.stage === "ready" ? state.name : undefined;
    const digests = [...shops.values()].map(({ digest }) => digest);
    const journal = openJournal(folder, [subject, thinking, cases, digests, repeat, encoder], fresh);
    const pause = await holdConversations(planned, shops, journal, options);
    if (pause) return pause;
    const attempts = planned.flatMap((plan) => attemptAt(journal, plan) ?? []);
    const report = buildReport(attempts, { subject, repeat, reveal, encoder, finishedAt: owner.now() });
    const files = saveReport(folder, report, shop.timeZone);
    journal.remove();
    return { status: "finished", report, files };
  } finally {
    for (const open of shops.values()) await open.close();
  }
}
