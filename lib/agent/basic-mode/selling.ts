// Messages that decide on goods, ask what they come to, or ask about offers.

import type { BasketLine } from "@/db/schema/chat/conversation-state";
import { isTopic } from "@/lib/shop/knowledge/topics";
import { countsIn } from "@/lib/shop/language/counts";
import { asksAnything } from "@/lib/shop/language/words";
import { isPerk } from "@/lib/shop/promotions/best-deal";
import { pricingOf } from "@/lib/shop/promotions/pricing";
import { promotionsNamed, speaksOfOffers } from "@/lib/shop/promotions/read-offers";
import { quoteTool } from "../tools/quote";
import { showPromotions } from "../tools/show-quote";
import { remark } from "../tools/tool";
import { readBasket } from "./basket";
import { ALIKE, type Deciding, says } from "./clauses";
import { demands, findsNothing, isOnlyTrouble, tellsTrouble } from "./literal-reading";
import { giveKnowledge } from "./service";
import { showHits } from "./shopping";

const PAYABLE =
  /到手(?![就是])|实际?付|付.?[多几]|[券折]后|最[后低终].{0,4}(?:[多几啥].{0,2}[钱价]|多少)|凑|[还就只]差|离.{1,8}差|够[不吗么]/;
const TOTAL = /[一总拢]共|合计|总价|[一加]起.{0,3}[多几算啥]|算[下一]/;
const PRICE = /[多几][少多块]|[啥几么]么?[价钱]/;
const DECIDES =
  /下.?单|加购|购物车|结[账算]|[要定]了|(?<![想要]|打算)(?:(?<![出过起回进])来|[拿拍订整])|就[要买选它这那]|我要第|买第/;
export const WHICH_GOODS = "您想买哪一件？告诉我名称或第几个，我来为您算好价格。";
const BUDGET = /以[内下]|不能?超|预算|左右/;
/** The gist's score from which it outweighs a word that merely may be about buying, and one that speaks of offers. */
const ELSEWHERE = { usual: 0.28, ofOffers: 0.5 };

/** 到手, 够不够 and counts also occur in troubles and in questions on the shop's rules. */
const isElsewhere = ({ found: { sense } }: Deciding, least: number): boolean =>
  sense.gist.score >= least &&
  (sense.gist.subject === "need" ||
    (isTopic(sense.gist.subject) && !/discount|gifts/.test(sense.gist.subject)));

/** 再来个小锅 orders none of the pan in view, and 是铝的吗 none of the other goods whose titles have 铝. */
function isBesideAim(
  { aim, wishes, picked, state }: Deciding,
  lines: BasketLine[],
  ofOffers: boolean,
): boolean {
  const isInView = lines.every(({ sku }) => sku === state.focus);
  if (aim === "other") return isInView && !!wishes[0] && !ofOffers;
  return (aim === "this" || aim === "shop") && !isInView && !wishes[0] && !picked[0] && !state.shown?.[0];
}

/** Answers the message if it is one of these, and says whether it was. */
export async function sell(deciding: Deciding): Promise<boolean> {
  const { shop, state, text, ledger, found, clauses, context, run, can } = deciding;
  const isWaiting = state.awaiting?.answer === "variant";
  const isQuoting = isWaiting || state.topic === "quote";
  if (!can("quote") || deciding.order.orderNo || found.whole[0]?.match === "exact" || deciding.missing)
    return false;
  if (
    (!isQuoting && (demands(deciding) || (isOnlyTrouble(deciding) && !DECIDES.test(text)))) ||
    (!isQuoting && says(deciding, "kit") && /[一整全]套|齐/.test(text))
  )
    return false;

  const { running } = await pricingOf(shop);
  const { named, stranger } = promotionsNamed(
    // A model's number is no code.
    deciding.terms.reduce(
      (left, term) =>
        term.device || term.product || (term.known && term.tag === "eng" && /[a-z]/.test(term.text))
          ? left.replace(term.text, "◇")
          : left,
      text,
    ),
    running,
  );
  // A budget is a search, whatever is said of offers: cards go by 到手价.
  const budgeted = deciding.hits.filter(
    ({ wish, query }) => !wish.faint && wish.query.kind && query.maxPriceCents,
  );
  const searches = budgeted[0] && running[0] && speaksOfOffers(text) && !stranger && !named[0];
  for (const hit of searches ? budgeted : []) await showHits(deciding, hit);
  if (searches || BUDGET.test(text)) return !!searches;
  const onlyPerks = named.every(isPerk);
  const ofOffers = !!running[0] && (stranger || speaksOfOffers(text) || !!named[0] || PAYABLE.test(text));
  const asks = asksAnything(text);
  const hasCount = !!countsIn(text)[0] || /要个/.test(text);
  const isOfProduct = deciding.aim === "this" && !isQuoting;
  const buys =
    !isOfProduct &&
    !/比|区别|哪/.test(text) &&
    (DECIDES.test(text) || says(deciding, "buy") || (hasCount && !text.includes("想")));
  if (!(ofOffers || buys || isQuoting || (TOTAL.test(text) && !isOfProduct))) return false;

  const least = speaksOfOffers(text) ? ELSEWHERE.ofOffers : ELSEWHERE.usual;
  const isAside = !isQuoting && !stranger && !TOTAL.test(text) && isElsewhere(deciding, least);
  // A trouble orders nothing, whichever title its words would pick out.
  const isAtHand = deciding.picked[0] ?? state.shown?.[0] ?? state.pageSku;
  if (isAside && !isAtHand && (tellsTrouble(deciding) || (found.described[0] && findsNothing(deciding))))
    return false;
  const { lines, isVague, says: names, atHand, counted, amends } = await readBasket(deciding);
  if (isAside && !lines[0]) return false;
  if (!isQuoting && lines[0] && isBesideAim(deciding, lines, ofOffers)) return false;
  const changes =
    isQuoting &&
    names &&
    JSON.stringify(lines) !== JSON.stringify(state.basket) &&
    (!asks || /呢|行[吗不]/.test(text));
  const sums = TOTAL.test(text) || (PRICE.test(text) && lines.some(({ quantity }) => quantity > 1));
  const decides = buys && !asks && (atHand || counted || /下.?单|加购|购物车|结[账算]|要了/.test(text));
  // 包邮吗 and 有什么活动 are about the shop, unless goods are pointed at.
  const ofGoods =
    ofOffers &&
    (names ||
      PAYABLE.test(text) ||
      isQuoting ||
      (!/什么|啥|哪些|店/.test(text) && !named[0] && !stranger) ||
      (!!named[0] && (!onlyPerks || named[0].type === "gift")));
  const denial = stranger
    ? "今天没有您说的这个优惠，它可能已经结束或还没开始。"
    : says(deciding, "haggle", ALIKE) && !asks && onlyPerks
      ? "我不能改价，也不能额外给优惠。"
      : "";

  if (!isVague && lines[0] && (ofGoods || sums || decides || (changes && (atHand || counted || amends)))) {
    if (denial) ledger.accept(remark(denial));
    const seeks = /凑|差/.test(text) && !named[0] && !sums ? running : named;
    const asked = seeks[0] ? seeks.map(({ name }) => name) : undefined;
    const buy = !ofGoods && !sums && (decides || isWaiting || !!state.basket?.some(({ chosen }) => chosen));
    await run({ tool: "quote", input: { basket: lines, buy, asked, explains: !!named[0] } });
    // A product's own record may promise gifts too.
    const [clause] = clauses;
    const knowledge = found.whole.filter(({ product }) => product);
    if (clause && knowledge[0] && /[赠送]/.test(text))
      await giveKnowledge(deciding, { ...clause, knowledge }, { happened: undefined });
    return true;
  }
  if (isQuoting && names && !lines[0] && !isVague) {
    ledger.accept(
      remark("好的，这件不算了。已经加入购物车的，请在购物车里删除。", {
        happened: { type: "quoted", basket: [] },
      }),
    );
    return true;
  }
  if (!lines[0] && !isVague && (/凑/.test(text) || (decides && counted && !deciding.wishes[0]))) {
    ledger.accept(remark(WHICH_GOODS));
    return true;
  }
  const wantsGoods = deciding.wishes.some(({ query }) => query.onSale);
  if (
    !ofOffers ||
    // With no goods and no offer in it, a word such as 到手 asks for no list of offers.
    !(stranger || named[0] || speaksOfOffers(text) || PRICE.test(text)) ||
    wantsGoods ||
    (onlyPerks && named[0]?.type === "shipping") ||
    (isVague && !stranger && !named[0])
  )
    return false;
  if (denial) ledger.accept(remark(denial));
  await ledger.run({ tool: quoteTool, input: {}, run: () => showPromotions(context, found.atHand) }, "code");
  return true;
}
