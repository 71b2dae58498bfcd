import { randomUUID } from "node:crypto";
import { listSavedChecks, nameOfCheck } from "@/db/console/saved-checks";
import type { TurnResult } from "@/db/schema/chat/records";
import { startTrial } from "@/lib/chat/trial";
import { shopOf } from "@/lib/shop/shop";
import type { OwnerServices } from "../services";
import { caseOfSavedCheck } from "./load-cases";
import { runCase } from "./run-case";

export interface ModelChoice {
  name: string;
  /** False when its key or address is missing. */
  usable: boolean;
}

export interface Question {
  /** Null is basic mode. */
  model: string | null;
  /** The conversation to go on with; absent for a new one. */
  trialId?: string;
  text: string;
  sku?: string;
}

export type Refused = { ok: false; message: string };
export type Answered = { ok: true; trialId: string; result: TurnResult };
export type Checked = { ok: true; failures: string[]; result: TurnResult };

/** What one server asks of the server that keeps a trial. */
export interface TrialCall {
  type: "trial";
  question: Question;
}

const EXPIRED: Refused = { ok: false, message: "这段试用对话已过期，请点“重新开始”。" };

/** Every model that can talk, whatever its role, with those that answer shoppers first. */
export function modelChoices({ config, models }: OwnerServices): ModelChoice[] {
  const snapshot = config.current();
  const serving = models.profiles(snapshot, "chat").map(({ name }) => name);
  return [...new Set([...serving, ...Object.keys(snapshot.config.models ?? {})])]
    .filter((name) => name !== snapshot.config.roles.embedding)
    .map((name) => ({
      name,
      usable: models.profiles(snapshot, { name }).length > 0,
    }));
}

/** A trial on such a model would answer in basic mode without a word about why. */
function refuseUnusable(services: OwnerServices, model: string | null): Refused | undefined {
  if (model === null || modelChoices(services).some(({ name, usable }) => usable && name === model)) return;
  return { ok: false, message: `模型 ${model} 已不在设置里，或缺少密钥。请刷新页面后重新选择。` };
}

export async function askInPlayground(
  services: OwnerServices,
  question: Question,
): Promise<Answered | Refused> {
  const { peers } = services.db;
  // A trial lives in the memory of the server that began it, whose id it carries.
  const { model, trialId = `${peers.id}/${randomUUID()}`, text, sku } = question;
  const keeper = Number.parseInt(trialId, 10);
  if (peers.shared && keeper !== peers.id) {
    const call: TrialCall = { type: "trial", question };
    return (await peers.isAlive(keeper))
      ? new Response(peers.call(keeper, call)).json().catch(() => EXPIRED)
      : EXPIRED;
  }
  const refusal = refuseUnusable(services, model);
  if (refusal) return refusal;
  const trial = question.trialId ? services.trials.get(trialId) : await startTrial(services, { model });
  if (!trial) return EXPIRED;
  services.trials.set(trialId, trial);
  return { ok: true, trialId, result: await trial.ask(text, sku ? { sku } : undefined) };
}

export async function runSavedCheck(
  services: OwnerServices,
  { model, text }: Pick<Question, "model" | "text">,
): Promise<Checked | Refused> {
  const refusal = refuseUnusable(services, model);
  if (refusal) return refusal;
  const check = (await listSavedChecks(services.db)).find((one) => nameOfCheck(one) === text);
  const setting = { shop: shopOf(services), wantsModel: model !== null };
  const run =
    check && (await runCase(caseOfSavedCheck(check), await startTrial(services, { model }), setting));
  const result = run?.results[0];
  if (!result) return { ok: false, message: "这条检查已被移除，请刷新页面。" };
  return { ok: true, failures: run.turns.flatMap(({ failures }) => failures), result };
}
