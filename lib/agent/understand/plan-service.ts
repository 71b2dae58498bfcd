import type { RequestKind } from "@/lib/protocol/parts";
import { readOrderMention } from "@/lib/shop/orders/read-mention";
import { TOPICS } from "@/lib/shop/policies/topics";
import { askForOrder, getOrderTool } from "../tools/get-order";
import { getProductTool } from "../tools/get-product";
import { proposeOrderChangeTool } from "../tools/propose-order-change";
import { showPolicies } from "../tools/search-policies";
import { choicesOf, remark } from "../tools/tool";
import * as cues from "./cues";
import { briefly, call, type Plan, type Reading } from "./plan";
import { planPolicies } from "./plan-policies";

/** Whether a message is about one order of the shopper's or about the rules for all. */
interface Bearing {
  /** It gives an order number or digits. */
  mentioned: boolean;
  /** That, or it speaks of the shopper's own purchase, or an order is under discussion. */
  ownOrder: boolean;
  orderAtHand: boolean;
  aboutRules: boolean;
  /** The talk so far is about products. */
  browsing: boolean;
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

function bearingOf(reading: Reading): Bearing {
  const { context, text, can } = reading;
  const mentioned = can(getOrderTool) && noteOrderMention(reading);
  const { topic = "service", orderNo } = context.state;
  const browsing = topic !== "service";
  const orderAtHand = !!orderNo && !browsing;
  const aboutRules = cues.ABOUT_RULES.test(text) || cues.BEFORE_PURCHASE.test(text);
  return {
    mentioned,
    orderAtHand,
    aboutRules,
    browsing,
    ownOrder: mentioned || orderAtHand || cues.OWN_PURCHASE.test(text),
  };
}

/** 我要退货 gets the form, and 可以退货吗 the rule. */
async function planRequest(
  reading: Reading,
  { mentioned, ownOrder, aboutRules }: Bearing,
): Promise<Plan | undefined> {
  const { text, awaiting, can } = reading;
  const pending = mentioned && awaiting?.answer === "order" ? awaiting.request : undefined;
  const wish = text.replace(/不(?:退|换|取消|开)[货款票]?了/g, "");
  const kind = cues.REQUESTS.find(([, cue]) => cue.test(wish))?.[0] ?? pending;
  if (!kind) return undefined;
  const complains = kind === "delivery_problem" || kind === "expedite";
  const acts = mentioned || complains || (!aboutRules && (ownOrder || cues.WANTS_ACTION.test(text)));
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

async function planOrderStatus(reading: Reading, bearing: Bearing): Promise<Plan | undefined> {
  const { context, text, can } = reading;
  const { mentioned, ownOrder, orderAtHand, aboutRules, browsing } = bearing;
  const followsUp =
    orderAtHand && /什么时候|啥时|多久|几天|发货|快递|退款/.test(text) && !/一般|如果|政策/.test(text);
  if (!mentioned && !followsUp && (!cues.ORDER_STATUS.test(text) || /快递[钱费]/.test(text)))
    return undefined;
  if (!can(getOrderTool)) return [...(await planPolicies(reading)), NO_ORDERS];
  if (!mentioned && cues.ANOTHER_ORDER.test(text)) {
    context.state.orderNo = undefined;
    if (!context.turn.shopper.customerId) return [askForOrder()];
  }
  // 明天能到吗 is asked before buying too, and 退款多久到账 has a rule beside the order's own state.
  const alsoRules = ownOrder
    ? aboutRules && text.includes("退")
    : aboutRules || /能|可以|什么时|啥时/.test(text);
  const policies = alsoRules && !mentioned ? await planPolicies(reading) : [];
  if (policies[0] && !ownOrder && (aboutRules || browsing)) return policies;
  return [...policies, call(reading, getOrderTool, { orderNo: context.state.orderNo })];
}

async function planComplaint(
  reading: Reading,
  { orderAtHand, aboutRules }: Bearing,
): Promise<Plan | undefined> {
  const { text, can } = reading;
  const bought = orderAtHand || cues.AFTER_PURCHASE.test(text);
  if (!bought || !cues.UNUSABLE.test(text) || aboutRules || !can(proposeOrderChangeTool)) return undefined;
  const choices = choicesOf(REQUEST_WORDS.exchange, REQUEST_WORDS.return, "转人工");
  const offer = remark("很抱歉给您添麻烦了。您可以申请换货或退货，也可以转人工说明情况。", {
    choices,
    state: { topic: "service" },
  });
  return [...(await planPolicies(reading)), offer];
}

async function planHaggling(reading: Reading): Promise<Plan | undefined> {
  const { text, need, can } = reading;
  if (!cues.HAGGLING.test(text) || need.query.onSale) return undefined;
  const policies = await planPolicies({ ...reading, text: `${text} 优惠 便宜` });
  const named = can(getProductTool) ? need.skus.slice(0, 1) : [];
  return [
    ...named.map((sku) => briefly(call(reading, getProductTool, { sku }))),
    ...(policies[0] ? policies : [remark("商品价格以页面标价为准，我不能改价，也不能额外给优惠。")]),
  ];
}

async function planRules(reading: Reading, { aboutRules, browsing }: Bearing): Promise<Plan | undefined> {
  const { context, text, need, can } = reading;
  const plainly = cues.SERVICE.test(text) || cues.ABOUT_STAFF.test(text);
  // A topic that any shop is asked about counts only where this shop has written on it.
  const topical =
    !need.namesProduct &&
    !need.query.onSale &&
    cues.QUESTION.test(text) &&
    TOPICS.some((topic) => topic.test(text));
  const policies = plainly || topical ? await planPolicies(reading) : [];
  if (policies[0] || !plainly) return policies[0] && policies;
  const aboutParcel = can(getOrderTool) && !browsing && cues.DELIVERY.test(text) && !aboutRules;
  return [aboutParcel ? call(reading, getOrderTool, { orderNo: context.state.orderNo }) : showPolicies([])];
}

/** The plan for a message about an order or the shop's rules; undefined for any other. */
export async function planService(reading: Reading): Promise<Plan | undefined> {
  const bearing = bearingOf(reading);
  for (const planner of [planRequest, planOrderStatus, planComplaint, planHaggling, planRules]) {
    const plan = await planner(reading, bearing);
    if (plan) return plan;
  }
  return undefined;
}
