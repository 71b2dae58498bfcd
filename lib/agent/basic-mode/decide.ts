// Basic mode: with no model, it decides from the same hits and calls the same tools.

import type { Button } from "@/db/schema/chat/conversation-state";
import { isAnswer, searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { searchLike } from "@/lib/shop/search/search-like";
import { act, actionTest } from "../act";
import type { Ledger } from "../ledger";
import type { Reading } from "../read/read-message";
import { deviceEntry, editMemory } from "../remember";
import type { Hits } from "../retrieve";
import type { ProductHits } from "../search-wishes";
import { noSuchProduct } from "../tools/get-product";
import { unsettledDevice } from "../tools/settle-device";
import { remark, TO_A_PERSON, type TurnContext, withDevice } from "../tools/tool";
import { ALIKE, type Clause, clausesOf, type Deciding, PLAINLY, says } from "./clauses";
import { followUp } from "./follow-up";
import { buildKit } from "./kits";
import { demands, hasGoodsInPlay, isVague, namesGoods } from "./literal-reading";
import { otherReadings } from "./other-readings";
import { isRequest, purposeReader } from "./purposes";
import { answerQuestion } from "./questions";
import { sell } from "./selling";
import { giveKnowledge, serve } from "./service";
import { shopFor, showHits } from "./shopping";
import { browse, isCourtesy, smallTalk } from "./small-talk";
import { answerWhole } from "./whole-message";

const MEMORY = /^(?:请|帮我|你|麻烦){0,3}(?:(记住|记一下)|忘掉)[,:\s]*(.+?)[吧了。!]{0,3}$/s;
const ASKED_FOR = /(?:有没有|[有卖])([^有没吗啥什]{2,8})[吗么不没]\??$|^(.{2,8}?)(?:有没有|[有卖][吗么])/;

/** What is the whole answer by itself: a person, a note to keep, or the device that the last reply asked for. */
async function answerAlone(deciding: Deciding): Promise<boolean> {
  const { context, state, clauses, device, wishes, text, run } = deciding;
  if (clauses.some((each) => each.purpose === "person" && each.score >= (each.wishes ? 0.7 : 0.5)))
    return !!(await run(TO_A_PERSON.action));
  const [, keeps, note] = MEMORY.exec(text) ?? [];
  if (note && (await run({ tool: "memory", input: { action: keeps ? "add" : "remove", text: note } })))
    return true;
  // After "it does not fit", asking for another takes up the reply's own offer.
  const another = wishes.every(({ faint }) => faint) && (says(deciding, "find") || says(deciding, "more"));
  const offer = another && state.topic === "fit" && state.buttons?.find(({ action }) => "search" in action);
  if (offer && (await run(device?.status === "found" ? withDevice(offer.action, device.name) : offer.action)))
    return true;
  const waiting =
    state.awaiting?.answer === "device" && !wishes.some(({ query }) => query.kind) && state.awaiting.action;
  if (device?.status !== "found") return false;
  if (device.own || waiting) await editMemory(context, { add: deviceEntry(device.name) });
  return !!waiting && !!(await run(withDevice(waiting, device.name)));
}

/** When nothing else has answered: more of the last search, a thing that the shop lacks, or a look round. */
async function fallBack(deciding: Deciding, wished: ProductHits[]): Promise<void> {
  const { state, ledger, device, missing, clauses, run } = deciding;
  const unsold = wished.find(({ wish }) => wish.faint && !says(deciding, "browse", PLAINLY));
  if (missing === "page" && !clauses.every(isCourtesy) && !unsold) return ledger.accept(noSuchProduct());
  const [product] = deciding.aim === "other" && says(deciding, "more", PLAINLY) ? deciding.found.atHand : [];
  const search =
    says(deciding, "more") &&
    (state.search ?? (product && { ...(await searchLike(deciding.shop, product)), after: [product.sku] }));
  if (search && (await run({ search }))) return;
  if (unsold) return showHits(deciding, unsold);
  if (device && device.status !== "found")
    return ledger.accept(unsettledDevice(device, { search: { text: "" } }));
  if ((device || says(deciding, "browse") || wished.some(isVague)) && deciding.can("search_products"))
    return browse(deciding);
  // A question that follows a rule, and has no answer of its own, is about that rule.
  const [question] = state.topic === "service" && !state.orderNo ? clauses.filter(({ asks }) => asks) : [];
  const knowledge =
    question &&
    (await searchKnowledge(deciding.shop, deciding.context.shopperTexts.at(-2) ?? "")).filter(isAnswer);
  if (knowledge?.[0]) return giveKnowledge(deciding, { ...(question as Clause), knowledge });
  // With no goods in play and nothing else to say, a question gets the passage on its likeliest topic.
  const [asking] = clauses.filter(({ asks }) => asks);
  const guessed = deciding.found.whole.filter(({ match, scope }) => match === "guess" && scope === "shop");
  const guesses =
    asking &&
    guessed[0] &&
    !hasGoodsInPlay(deciding) &&
    !clauses.some(isCourtesy) &&
    !ASKED_FOR.test(asking.text);
  if (guesses) return giveKnowledge(deciding, { ...asking, knowledge: guessed });
  // Whatever stands in 有…吗 is asked for, though the dictionary makes nothing of it.
  const asked = clauses.flatMap(({ text }) => ASKED_FOR.exec(text)?.slice(1).join("") ?? [])[0];
  if (asked && !clauses.some(isCourtesy) && (await run({ search: { text: asked, called: asked } }))) return;
  ledger.accept(await smallTalk(deciding));
}

async function answerClauses(deciding: Deciding): Promise<void> {
  const { context, ledger, clauses, hits, order, missing, picked } = deciding;
  const kitted = await buildKit(deciding);
  const done = new Set(clauses.filter(({ purpose }) => kitted && purpose !== "rules"));
  // The plainest clause goes first, and a vaguer one then adds no second request.
  for (const clause of clauses.toSorted((a, b) => b.score - a.score))
    if (!done.has(clause) && (await serve(deciding, clause))) done.add(clause);
  const open = clauses.filter((clause) => !done.has(clause) && !isCourtesy(clause));
  const served = done.size > 0;
  const holds = ({ terms }: Clause, { wish }: ProductHits): boolean =>
    terms.some((term) => wish.terms.has(term));
  // Goods that are named in passing, in a request or in a question about a rule, are not searched for.
  const shops = ({ purpose, score, knowledge, asks }: Clause, { wish, result }: ProductHits): boolean => {
    if (served) return (purpose === "find" || purpose === "about") && (asks || !order.orderNo);
    const ofRule = (purpose === "rules" || isRequest(purpose)) && score >= ALIKE;
    return !knowledge[0] || !(ofRule || (wish.faint && !wish.query.kind && !result.miss?.nearest[0]));
  };
  const wished = hits.filter(
    (hit) => hit.wish.terms.size === 0 || open.some((clause) => holds(clause, hit) && shops(clause, hit)),
  );

  if (missing === "position")
    return ledger.accept(remark(`刚才列出了 ${context.state.shown?.length} 款，您说的是哪一款？`));
  if (missing === "product" && !served) return ledger.accept(noSuchProduct());
  const wanted = wished.filter((hit) => !hit.wish.faint && !isVague(hit));
  const subjects = open[0] && (await shopFor(deciding, wanted));
  const pointed = picked[0] ?? context.state.pageSku;
  const strangers = new Set(wished.filter(({ wish }) => wish.faint));
  for (const clause of open.filter((each) => subjects || !each.wishes)) {
    const things = [...strangers].filter((hit) => holds(clause, hit));
    const skus =
      !subjects || (things[0] && !pointed) || served || says(deciding, "more") ? [] : subjects.skus;
    const shows =
      !served &&
      things.some(({ result }) => clause.purpose === "find" || wished[1] || result.miss?.nearest[0]);
    if (!(shows && !pointed) && (await answerQuestion(deciding, clause, skus, subjects?.listed ?? true)))
      continue;
    for (const hit of shows ? things : []) if (strangers.delete(hit)) await showHits(deciding, hit);
  }
  if (!ledger.findings.some(({ sentence }) => sentence)) await fallBack(deciding, wished);
}

/** Words that only point at a photo cannot be answered without it, and the reply says so by itself. */
function asksOfPhoto(deciding: Deciding): boolean {
  const { context, clauses, hits } = deciding;
  const stands = ({ purpose, score }: Clause): boolean =>
    score >= PLAINLY && !/^(?:about|find|fit|browse)$/.test(purpose);
  return (
    !!context.turn.message.hasPhotos &&
    !hits.some(namesGoods) &&
    !clauses.some(stands) &&
    !demands(deciding) &&
    !context.state.pageSku
  );
}

/** Answers the message, and gives any buttons to offer beside the answer. */
export async function decide(
  context: TurnContext,
  ledger: Ledger,
  reading: Reading,
  hits: Hits,
): Promise<Button[]> {
  const isUsable = await actionTest(context.shop, context.turn.snapshot);
  const deciding: Deciding = {
    ...{
      ...reading,
      context,
      ledger,
      clauses: clausesOf(reading, hits, await purposeReader(context.shop)),
      shop: context.shop,
      hits: hits.products,
      found: hits,
    },
    get state() {
      return context.state;
    },
    can: (tool) => isUsable({ tool, input: {} }),
    run: (action, more) => act(context, ledger, action, more),
  };
  ledger.setRows([]);
  let answered = false;
  for (const answer of asksOfPhoto(deciding) ? [followUp, sell] : [followUp, sell, answerWhole, answerAlone])
    answered ||= await answer(deciding);
  if (!answered && !asksOfPhoto(deciding)) await answerClauses(deciding);
  return otherReadings(deciding);
}
