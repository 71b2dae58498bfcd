// Messages that decide on goods, ask what they come to, or ask about offers.

import type { Promotion, PromotionType } from "@/db/schema/shop/records";
import { normalize } from "@/db/shop/search/normalize";
import { countsIn } from "@/lib/shop/language/counts";
import { parseNumber } from "@/lib/shop/language/numerals";
import { asksAnything } from "@/lib/shop/language/words";
import { pricingOf } from "@/lib/shop/promotions/pricing";
import { quoteTool } from "../tools/quote";
import { showPromotions } from "../tools/show-quote";
import { remark } from "../tools/tool";
import { readOrder } from "./basket";
import { ALIKE, type Deciding, says } from "./clauses";
import { demands } from "./literal-reading";
import { giveKnowledge } from "./service";

const TYPE_WORDS: [RegExp, PromotionType[]][] = [
  [/券|[优惠扣个]码|^码|口令/, ["coupon"]],
  [/[打完几\d一二三四五六七八九]折|折[扣后]/, ["percent"]],
  [/[满立再能给不没]减|减[\d多几]/, ["threshold", "every"]],
  [/赠|送(?![到达货人给朋男女长])/, ["gift"]],
  [/[包免]邮/, ["shipping"]],
];
const OFFERS = /优惠|活动|促销|福利|羊毛|折扣/;
const PAYABLE =
  /到手(?![就是])|实付|[券折]后|最[后低终].{0,4}(?:[多几啥].{0,2}[钱价]|多少)|凑|[还就只]差|离.{1,8}差|够[不吗么]/;
const TOTAL = /[一总拢]共|合计|总价|[一加]起.{0,3}[多几算啥]|算[下一]/;
const PRICE = /[多几][少多块]|[啥几么]么?[价钱]/;
const DECIDES =
  /下.?单|加购|购物车|结[账算]|[要定]了|(?<![想要]|打算)[来拿拍订整]|就[要买选它这那]|我要第|买第/;
const BUDGET = /以[内下]|不能?超|预算|左右/;
/** A sum off, a rate or a code. */
const TERMS =
  /(\d+)元?立?减(\d+)|([\d.]+|[一二三四五六七八九]{1,2})折|(?<=(?:[码券报]|口令|输入?)是? ?)([a-z]{2,}\d+)|([a-z]{2,}\d+)(?=.{0,4}[码券减]|.{0,2}优惠)/g;

/** The running promotions that a message speaks of, and whether it also speaks of one that does not run. */
function promotionsNamed(text: string, running: Promotion[]): { named: Promotion[]; stranger: boolean } {
  const meant = [...text.matchAll(TERMS)].map(([, least, off, rate, ...codes]) =>
    running.filter(({ type, thresholdCents, benefit, code }) => {
      if (least) return thresholdCents === Number(least) * 100 && benefit === Number(off) * 100;
      if (rate) return type === "percent" && benefit === hundredthsOf(rate);
      return normalize(code ?? "") === (codes[0] ?? codes[1]);
    }),
  );
  const types = TYPE_WORDS.flatMap(([words, some]) => (words.test(text) ? some : []));
  const byType = running.filter(
    ({ type, code }) => types.includes(type) || (code && types.includes("coupon")),
  );
  return { named: meant[0] ? meant.flat() : byType, stranger: meant.some((some) => !some[0]) };
}

function hundredthsOf(rate: string): number {
  return Math.round((parseNumber(rate.replace(/^([^.])([^.0])$/, "$1点$2")) ?? 0) * 100);
}

/** Answers the message if it is one of these, and says whether it was. */
export async function sell(deciding: Deciding): Promise<boolean> {
  const { shop, state, text, ledger, found, clauses, context, run, can } = deciding;
  const isWaiting = state.awaiting?.answer === "variant";
  const isQuoting = isWaiting || state.topic === "quote";
  if (!can("quote") || deciding.order.orderNo || found.whole[0]?.match === "exact" || deciding.missing)
    return false;
  if (
    (!isQuoting && demands(deciding)) ||
    BUDGET.test(text) ||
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
  const isPerk = named.every(({ type }) => type === "gift" || type === "shipping");
  const ofOffers =
    !!running[0] && (stranger || OFFERS.test(text) || /券/.test(text) || !!named[0] || PAYABLE.test(text));
  const asks = asksAnything(text);
  const hasCount = !!countsIn(text)[0] || /要个/.test(text);
  const buys =
    !/比|区别|哪/.test(text) &&
    (DECIDES.test(text) || says(deciding, "buy") || (hasCount && !text.includes("想")));
  if (!(ofOffers || buys || isQuoting || TOTAL.test(text))) return false;

  const { lines, isVague, says: names, atHand, counted } = await readOrder(deciding);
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
    (names || PAYABLE.test(text) || isQuoting || (!!named[0] && (!isPerk || named[0].type === "gift")));
  const denial = stranger
    ? "今天没有您说的这个优惠，它可能已经结束或还没开始。"
    : says(deciding, "haggle", ALIKE) && !asks && isPerk
      ? "我不能改价，也不能额外给优惠。"
      : "";

  if (
    !isVague &&
    lines[0] &&
    (ofGoods || sums || decides || (changes && (atHand || counted || /[加换改]/.test(text))))
  ) {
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
  const wantsGoods = deciding.wishes.some(({ query }) => query.onSale);
  if (
    !ofOffers ||
    wantsGoods ||
    (isPerk && named[0]?.type === "shipping") ||
    (isVague && !stranger && !named[0])
  )
    return false;
  if (denial) ledger.accept(remark(denial));
  await ledger.run({ tool: quoteTool, input: {}, run: () => showPromotions(context, found.atHand) }, "code");
  return true;
}
