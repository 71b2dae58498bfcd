import { setTimeout } from "node:timers/promises";
import { createTokenBudget } from "@/lib/models/token-budget";
import type { ModelStanding } from "@/lib/models/types";
import { explainFault } from "@/lib/owner/doctor/remedies";
import type { Advice } from "@/lib/owner/doctor/types";
import type { OwnerServices } from "@/lib/owner/services";

export interface ModelState {
  /** `checking`: the model whose turn it is has not been heard from yet. `spent`: the day's tokens are. */
  mode: "answering" | "checking" | "failing" | "spent" | "basic";
  /** Who answers shoppers, as a sentence. */
  summary: string;
  faults: (Advice & { name: string })[];
}

const WAIT_MS = 3000;

function faultOf({ model, standing }: ModelStanding): Advice | undefined {
  if (model.lacks) return explainFault(`missing_${model.lacks}`, "", model);
  return typeof standing === "string" ? undefined : explainFault(standing.reason, standing.detail, model);
}

/** What the models have really done, as against what is configured. It calls none. */
export async function readModelState({ models, config, db, now }: OwnerServices): Promise<ModelState> {
  const snapshot = config.current();
  const chain = models.standings(snapshot).map((link) => ({ ...link, fault: faultOf(link) }));
  const faults = chain.flatMap(({ model, fault }) => (fault ? { name: model.name, ...fault } : []));
  const state = (mode: ModelState["mode"], summary: string): ModelState => ({ mode, summary, faults });
  const next = chain.find(({ fault }) => !fault);
  if (chain.length === 0) {
    return state(
      "basic",
      "现在是基础模式：能查商品、订单和政策，但只会用固定的句式回答。接入模型后，回答会自然得多。",
    );
  }
  if (!next) return state("failing", "模型没能回答，顾客得到的是基础模式的回答。");
  if (await createTokenBudget(db, now).exhausted(snapshot.config, null)) {
    return state("spent", "今天的 token 额度已用完，现在以基础模式回答。可以在“设置 → 限制”里调大。");
  }
  return next.standing === "answering"
    ? state("answering", `现在由 ${next.model.name} 回答顾客。`)
    : state("checking", `还在确认 ${next.model.name} 能不能回答。`);
}

/** Greets the models that have not been heard from, or with `again` the failing ones too. A slow one goes on unwaited. */
export async function checkModels({ models, config, log }: OwnerServices, again = false): Promise<void> {
  const checked = models
    .check(config.current(), again)
    .catch((err) => log.error({ err }, "model check failed"));
  await Promise.race([checked, setTimeout(again ? 10 * WAIT_MS : WAIT_MS, undefined, { ref: false })]);
}
