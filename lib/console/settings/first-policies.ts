import type { Database } from "@/db/database";
import { deletePolicies, listPolicies, savePolicies } from "@/db/knowledge";
import { readShopMeta, writeShopMeta } from "@/db/shop-meta";
import type { Config } from "@/lib/config/schema";
import type { Runtime } from "@/lib/runtime/runtime";
import { failed, succeeded } from "../forms";
import type { ActionResult } from "../types";
import { readField } from "./fields";
import { type Answers, isSetting, policiesFrom, QUESTIONS } from "./policy-questions";
import { saveFields } from "./save-fields";

const KEY = "first-policies";
const LONGEST_ANSWER = 1000;

/** `written` tells a policy that is still ours from one that the owner has since edited or deleted. */
interface Questionnaire {
  answers: Answers;
  written: Record<string, string | undefined>;
}

export const readQuestionnaire = (db: Database): Promise<Questionnaire | undefined> => readShopMeta(db, KEY);

/** Writes the policies whose wording has changed. Names those left alone because they are the owner's own words. */
function writePolicies(db: Database, answers: Answers, shop: Config["shop"]): Promise<string> {
  return db.writeShop(async (tx) => {
    const written = (await readQuestionnaire(tx))?.written ?? {};
    const existing = await listPolicies(tx);
    const wanted = policiesFrom(answers, shop);
    const kept: string[] = [];
    for (const [question, answer] of wanted) {
      if (answer === written[question]) continue;
      const old = existing.find((policy) => policy.question === question);
      if (old && !old.demo && old.answer !== written[question]) kept.push(`“${question}”`);
      else if (answer) await savePolicies(tx, [{ question, answer, demo: false }]);
      else await deletePolicies(tx, [question]);
    }
    await writeShopMeta(tx, KEY, { answers, written: Object.fromEntries(wanted) });
    return kept.length > 0 ? `${kept.join("")}是您自己写的，没有改动，请核对。` : "";
  });
}

export async function answerQuestions(runtime: Runtime, form: FormData): Promise<ActionResult> {
  const answers: Answers = {};
  for (const field of QUESTIONS.filter((field) => !isSetting(field))) {
    const value = readField(field, form) as Answers[string];
    if (value === undefined) continue;
    if (field.kind === "number" && !(typeof value === "number" && /^\d{1,7}(\.\d\d?)?$/.test(`${value}`)))
      return failed(`“${field.label}”请填金额，例如 8 或 8.5。`);
    if (`${value}`.length > LONGEST_ANSWER) return failed(`“${field.label}”不能超过 ${LONGEST_ANSWER} 字。`);
    answers[field.name] = value;
  }
  const saved = saveFields(runtime, QUESTIONS.filter(isSetting), form);
  if ("refusal" in saved) return failed(saved.refusal);
  const kept = await writePolicies(runtime.db, answers, runtime.config.current().config.shop);
  return succeeded(`已写成店铺政策，导购马上就会照着回答。${kept}`);
}

/** After the after-sales rules have changed. Gives a sentence for the owner. */
export async function keepPoliciesInStep({ db, config }: Runtime): Promise<string> {
  const questionnaire = await readQuestionnaire(db);
  if (!questionnaire) return "请核对店铺政策里的说法是否和它一致。";
  return (await writePolicies(db, questionnaire.answers, config.current().config.shop)) || "店铺政策已同步。";
}
