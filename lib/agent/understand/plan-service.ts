import type { RequestKind } from "@/lib/protocol/parts";
import { normalize } from "@/lib/shop/language/normalize";
import { FILLER } from "@/lib/shop/language/talk";
import { readOrderMention } from "@/lib/shop/orders/read-mention";
import { searchPolicies } from "@/lib/shop/policies/search-policies";
import { TOPICS } from "@/lib/shop/policies/topics";
import { askForOrder, getOrderTool } from "../tools/get-order";
import { getProductTool } from "../tools/get-product";
import { proposeOrderChangeTool } from "../tools/propose-order-change";
import { MOST_POLICIES, searchPoliciesTool, showPolicies } from "../tools/search-policies";
import { choicesOf, remark } from "../tools/tool";
import * as cues from "./cues";
import { call, type Plan, type Reading, reworded } from "./plan";

function sharesWords(text: string, heading: string): boolean {
  const words = heading.replace(FILLER, " ").matchAll(/(?=(\p{Script=Han}{2}))|\b([a-z]{3,})/gu);
  return [...words].some(([, pair, word]) => text.includes(pair ?? word ?? ""));
}

/** The policies that answer the message. `byHeading` is for one that does not sound like a question about the rules. */
export async function planPolicies(
  { context, text, can }: Reading,
  { byHeading = false } = {},
): Promise<Plan> {
  const found = can(searchPoliciesTool) ? await searchPolicies(context.shop, text, MOST_POLICIES) : [];
  const policies = byHeading ? found.filter(({ question }) => sharesWords(text, normalize(question))) : found;
  return policies[0]
    ? [{ tool: searchPoliciesTool, input: { query: text }, run: async () => showPolicies(policies) }]
    : [];
}

/** Notes an order number or digits in the message, and says whether there were any. */
function noteOrderMention({ context: { state, turn }, text, need, awaiting }: Reading): boolean {
  const expecting = awaiting?.answer === "order";
  const { orderNo, phoneLast4 } = readOrderMention(turn.message.text, {
    expecting,
    orderNoKnown: !!state.orderNo,
  });
  if (need.skus.length > 0 && !phoneLast4 && !expecting && !cues.ORDER_STATUS.test(turn.message.text))
    return false;
  if (orderNo) state.orderNo = orderNo;
  // Whatever words come with it (打反了 9753), the only number in the answer to "which digits?" is the digits.
  const lone =
    expecting && state.orderNo && !need.query.maxPriceCents
      ? /^[^\da-z]*(\d{4})[^\da-z]*$/.exec(text)?.[1]
      : undefined;
  state.phoneLast4 = phoneLast4 ?? lone ?? state.phoneLast4;
  return !!(orderNo || phoneLast4 || lone);
}

const REQUEST_WORDS: Partial<Record<RequestKind, string>> = {
  cancel: "我要取消订单",
  address: "我要修改地址",
  return: "我要退货",
  exchange: "我要换货",
  invoice: "我要开发票",
  price_protection: "我要申请价保",
};

const NO_ORDERS = remark("我这里查不到订单，请转人工，由店里的客服为您处理。", {
  choices: choicesOf("转人工"),
  state: { topic: "service" },
});

/** The plan for a message about an order or the shop's rules; undefined for any other. */
export async function planService(reading: Reading): Promise<Plan | undefined> {
  const { context, text, awaiting, can } = reading;
  const { state, turn } = context;
  const mentioned = can(getOrderTool) && noteOrderMention(reading);
  const pending = mentioned && awaiting?.answer === "order" ? awaiting.request : undefined;
  const wish = text.replace(/不(?:退|换|取消|开)[货款票]?了/g, "");
  const kind = cues.REQUESTS.find(([, cue]) => cue.test(wish))?.[0] ?? pending;
  const aboutOwn = mentioned || cues.OWN_PURCHASE.test(text);
  const aboutRules = cues.ABOUT_RULES.test(text) || cues.BEFORE_PURCHASE.test(text);
  const browsing = state.topic !== undefined && state.topic !== "service";
  const orderAtHand = !!state.orderNo && !browsing;

  if (kind) {
    const acts =
      mentioned ||
      kind === "delivery_problem" ||
      kind === "expedite" ||
      (!aboutRules && (aboutOwn || orderAtHand || cues.WANTS_ACTION.test(text)));
    const policies = pending ? [] : await planPolicies(reading);
    if (!acts && policies[0])
      return [
        ...policies,
        { facts: {}, sentence: "", choices: choicesOf(can(proposeOrderChangeTool) && REQUEST_WORDS[kind]) },
      ];
    if (!can(getOrderTool)) return [...policies, NO_ORDERS];
    if (!can(proposeOrderChangeTool)) return [...policies, call(reading, getOrderTool, {})];
    return [
      ...(aboutRules || cues.YES_OR_NO.test(text) ? policies : []),
      call(reading, proposeOrderChangeTool, { kind }),
    ];
  }

  const followsUp =
    orderAtHand && /什么时候|啥时|多久|几天|发货|快递|退款/.test(text) && !/一般|如果|政策/.test(text);
  if (mentioned || followsUp || (cues.ORDER_STATUS.test(text) && !/快递[钱费]/.test(text))) {
    if (!can(getOrderTool)) return [...(await planPolicies(reading)), NO_ORDERS];
    if (!mentioned && cues.ANOTHER_ORDER.test(text)) {
      state.orderNo = undefined;
      if (!turn.shopper.customerId) return [askForOrder()];
    }
    // 明天能到吗 is asked before buying too, and 退款多久到账 has a rule beside the order's own state.
    const alsoRules =
      aboutOwn || orderAtHand
        ? aboutRules && text.includes("退")
        : aboutRules || /能|可以|什么时|啥时/.test(text);
    const policies = alsoRules && !mentioned ? await planPolicies(reading) : [];
    if (policies[0] && !aboutOwn && !orderAtHand && (aboutRules || browsing)) return policies;
    return [...policies, call(reading, getOrderTool, { orderNo: state.orderNo })];
  }

  if (
    cues.UNUSABLE.test(text) &&
    (cues.AFTER_PURCHASE.test(text) || orderAtHand) &&
    !aboutRules &&
    can(proposeOrderChangeTool)
  ) {
    const choices = choicesOf(REQUEST_WORDS.exchange, REQUEST_WORDS.return, "转人工");
    const offer = remark("很抱歉给您添麻烦了。您可以申请换货或退货，也可以转人工说明情况。", {
      choices,
      state: { topic: "service" },
    });
    return [...(await planPolicies(reading)), offer];
  }
  if (cues.HAGGLING.test(text) && !reading.need.query.onSale) {
    const policies = await planPolicies({ ...reading, text: `${text} 优惠 便宜` });
    const named = can(getProductTool) ? reading.need.skus.slice(0, 1) : [];
    return [
      ...named.map((sku) =>
        reworded(call(reading, getProductTool, { sku }), ({ sentence }) => ({
          sentence: sentence.split("\n")[0],
        })),
      ),
      ...(policies[0] ? policies : [remark("商品价格以页面标价为准，我不能改价，也不能额外给优惠。")]),
    ];
  }
  if (!cues.SERVICE.test(text) && !cues.ABOUT_STAFF.test(text)) {
    // A topic that any shop is asked about counts only where this shop has written on it.
    const topical =
      !reading.need.namesProduct &&
      !reading.need.query.onSale &&
      cues.QUESTION.test(text) &&
      TOPICS.some((topic) => topic.test(text));
    const written = topical ? await planPolicies(reading) : [];
    return written[0] && written;
  }
  const policies = await planPolicies(reading);
  if (policies[0]) return policies;
  const aboutParcel = can(getOrderTool) && !browsing && cues.DELIVERY.test(text) && !aboutRules;
  return [aboutParcel ? call(reading, getOrderTool, { orderNo: state.orderNo }) : showPolicies([])];
}
