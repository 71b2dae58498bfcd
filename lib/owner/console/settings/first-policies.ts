import type { Database } from "@/db/connection/database";
import { deletePolicies, listPolicies, savePolicies } from "@/db/shop/knowledge";
import { readShopMeta, writeShopMeta } from "@/db/shop/shop-meta";
import type { Config } from "@/lib/config/schema";
import type { OwnerServices } from "@/lib/owner/services";
import { readExclusions } from "@/lib/shop/requests/exclusions";
import { shopOf } from "@/lib/shop/shop";
import { type ActionResult, failed, succeeded } from "../forms";
import { readField } from "./fields";
import { type Answers, isSetting, policiesFrom, QUESTIONS } from "./policy-questions";
import { saveFields } from "./save-fields";
import { keepOnlyEdits } from "./shown-values";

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
      const old = existing.find((policy) => policy.question === question);
      // The demo's answer is not the owner's, so it goes even where they gave none.
      if (answer === written[question] && !old?.demo) continue;
      if (old && !old.demo && old.answer !== written[question]) kept.push(`“${question}”`);
      else if (answer) await savePolicies(tx, [{ question, answer, demo: false }]);
      else await deletePolicies(tx, [question]);
    }
    await writeShopMeta(tx, KEY, { answers, written: Object.fromEntries(wanted) });
    return kept.length > 0 ? `${kept.join("")}是您自己写的，没有改动，请核对。` : "";
  });
}

/** A mistyped category would exclude nothing, and nobody would know. */
async function unknownCategories(services: OwnerServices): Promise<string> {
  const { unknown } = await readExclusions(shopOf(services));
  return unknown[0] ? `店里没有叫${unknown.map((name) => `“${name}”`).join("")}的分类，请核对。` : "";
}

/** What the questions' form shows, by the fields' names. */
export async function currentAnswers({ db, config }: OwnerServices): Promise<object> {
  return { ...(await readQuestionnaire(db))?.answers, shop: config.current().config.shop };
}

export async function answerQuestions(services: OwnerServices, submitted: FormData): Promise<ActionResult> {
  const form = keepOnlyEdits(QUESTIONS, submitted, await currentAnswers(services));
  if ("refusal" in form) return failed(form.refusal);
  const answers: Answers = {};
  for (const field of QUESTIONS.filter((field) => !isSetting(field))) {
    const value = readField(field, form) as Answers[string];
    if (value === undefined) continue;
    if (field.kind === "number" && !(typeof value === "number" && /^\d{1,7}(\.\d\d?)?$/.test(`${value}`)))
      return failed(`“${field.label}”请填金额，例如 8 或 8.5。`);
    if (`${value}`.length > LONGEST_ANSWER) return failed(`“${field.label}”不能超过 ${LONGEST_ANSWER} 字。`);
    answers[field.name] = value;
  }
  const saved = saveFields(services, QUESTIONS.filter(isSetting), form);
  if ("refusal" in saved) return failed(saved.refusal);
  const { shop } = services.config.current().config;
  const kept = await writePolicies(services.db, answers, shop);
  const done = [...policiesFrom(answers, shop).values()].some(Boolean)
    ? "已写成店铺政策，导购马上就会照着回答。"
    : "这些问题都还没有回答，没有写成政策。";
  return succeeded(done + kept + (await unknownCategories(services)));
}

/** After the after-sales rules have changed. Gives a sentence for the owner. */
export async function keepPoliciesInStep(services: OwnerServices): Promise<string> {
  const { db, config } = services;
  const questionnaire = await readQuestionnaire(db);
  const policies = questionnaire
    ? (await writePolicies(db, questionnaire.answers, config.current().config.shop)) || "店铺政策已同步。"
    : "请核对店铺政策里的说法是否和它一致。";
  return policies + (await unknownCategories(services));
}
