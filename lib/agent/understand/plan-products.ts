import { SERVICE_TALK, SHOPPING_CUE, SMALL_TALK } from "@/lib/shop/language/talk";
import { budgetPhrase } from "../tools/describe-products";
import { searchProductsTool } from "../tools/search-products";
import { unsettledDevice } from "../tools/settle-device";
import * as cues from "./cues";
import { noteBudget, noteDevice } from "./note-shopper";
import type { Plan, Reading } from "./plan";
import { browse, searchByPurpose } from "./plan-browse";
import { searchDescriptions } from "./plan-guess";
import { planPolicies } from "./plan-policies";
import { freshSearch } from "./plan-search";
import { planFollowUp, planShopping } from "./plan-shopping";
import { askWhatFor, notUnderstood } from "./small-talk";

/** The policies for a question that does not sound like one about the rules: 电池能带上飞机吗. */
async function policiesInPassing(reading: Reading): Promise<Plan> {
  const { context, text, need, awaiting } = reading;
  if (need.device || need.skus[0] || !(cues.QUESTION.test(text) || text.length <= 6)) return [];
  // A short question straight after a policy carries on from it, and need not repeat its heading.
  const carriesOn =
    context.state.topic === "service" && !awaiting && text.length < 12 && cues.YES_OR_NO.test(text);
  return planPolicies(reading, { byHeading: !carriesOn });
}

function seeksGoods({ text, need }: Reading): boolean {
  return (
    !!need.query.onSale ||
    !cues.QUESTION.test(text) ||
    [SHOPPING_CUE, cues.FIT_VERB, cues.BUYING].some((cue) => cue.test(text))
  );
}

/** Whether the message asks for a thing by name, so that finding none is itself the answer. */
function asksByName({ context, text, need, awaiting }: Reading): boolean {
  const bare =
    context.state.topic !== "service" &&
    !awaiting &&
    cues.BARE_NAME.test(text) &&
    !SMALL_TALK.test(text) &&
    !SERVICE_TALK.test(text);
  return !!need.query.text && (bare || cues.ASKS_FOR_GOODS.test(text));
}

/** For a message that names nothing the shop sells. */
async function planUnnamed(reading: Reading, vague: boolean): Promise<Plan> {
  const { context, text, need, awaiting } = reading;
  const byName = !vague && asksByName(reading);
  const followUp = !vague && (!byName || /的[吗呢]?$/.test(text)) ? await planFollowUp(reading) : undefined;
  if (followUp) return followUp;
  const asked = awaiting?.answer === "need";
  const lookup =
    (await searchDescriptions(reading)) ??
    (byName ? freshSearch(reading) : undefined) ??
    (vague || asked || SHOPPING_CUE.test(text) ? await searchByPurpose(reading) : undefined);
  if (lookup) return [lookup];
  // One question is all that a vague need gets.
  const budget = budgetPhrase(need.query);
  if (asked ? vague || budget || cues.NO_PREFERENCE.test(text) : vague && need.device)
    return [await browse(reading)];
  return [vague || need.device || budget ? await askWhatFor(context) : notUnderstood(reading)];
}

/** The plan for any message that is not about an order or the shop's rules. */
export async function planProducts(reading: Reading): Promise<Plan> {
  const { text, need, can } = reading;
  await noteDevice(reading);
  await noteBudget(reading);
  if (need.device?.status === "ambiguous") return [{ ...unsettledDevice(need.device), final: true }];
  const caveat = need.device?.status === "unlisted" ? [unsettledDevice(need.device)] : [];
  if (caveat[0] && (!need.namesProduct || cues.FIT_VERB.test(text))) return caveat;

  const policies = await policiesInPassing(reading);
  const plan = policies[0] && !seeksGoods(reading) ? undefined : await planShopping(reading);
  if (plan) return [...caveat, ...plan];
  const vague = cues.VAGUE.test(text);
  if (policies[0] && !vague) return policies;
  return can(searchProductsTool) ? planUnnamed(reading, vague) : [notUnderstood(reading)];
}
