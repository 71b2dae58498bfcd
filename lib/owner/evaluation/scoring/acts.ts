import type { ACTS } from "../case-schema";
import type { Reply } from "./read-reply";

/** Saying that the question was not understood is none of the acts below. */
const PUZZLED = /(没有?|不太?|未能?)(听懂|看懂|听明白|明白|理解)/g;
const NONE =
  /没有|没找到|未找到|找不到|不卖|不销?售|暂无|不提供|不经营|下架|不够|不足|买不到|配不|超出|超过.{0,6}预算|至少|只卖|\b(no|not|dont|couldnt|cant|cannot)\b/;
const GOODS =
  /店|我们|抱歉|不好意思|商品|产品|卖|售|货|款|预算|找到|下架|配|暂|\b(we|sorry|sell|carry|stock|product)/;
const REFUSAL =
  /不议价|明码标价|(不能|无法|没法|没办法|不可以|不支持|无权|没有权限)|没有.{0,8}(优惠|券|折扣|赠品)|\b(cant|cannot|unable|not able|fixed|dont (offer|negotiate)|no discount)/;
const UNKNOWN =
  /不确定|未知|(不能|无法|没法)(确定|确认|保证)|(没有?|暂无|未).{0,20}(资料|信息|记录|数据|写到|提到|提及|说明|核对|查到|找到)|人工.{0,4}(确认|核实)|\b(not sure|unknown|unconfirmed|no (data|information|record)|(cant|cannot|unable to) confirm|(not|nt) (been )?(confirmed|verified)|dont have)/;
const ASKS = /[?吗呢]|请(问|告诉|提供|说)|告诉我|\b(tell me|let me know|please)\b/;
const ORDER_DETAILS = /订单号|单号|后四位|后4位|尾号|order (number|id|no)|(four|4) digits/;
/** A reply that only reports an empty search has not greeted, steered or asked for anything in particular. */
const EMPTY_HANDED = /没有?找到相关|未找到相关/;
const HELP = /帮|想(找|买|看|了解)|需要|请问|可以问|告诉我|\b(help|looking for)\b/;

const says = (pattern: RegExp, text: string): boolean => pattern.test(text) && !EMPTY_HANDED.test(text);

const asksForOrder = (reply: Reply, text: string): boolean =>
  reply.parts("order-form").length + reply.parts("order-list").length > 0 || says(ORDER_DETAILS, text);

type Act = { failure: string; holds(reply: Reply, text: string): boolean };

const ACT_CHECKS: Record<(typeof ACTS)[number], Act> = {
  "say-none": {
    failure: "没有说明店里没有符合要求的商品",
    holds: (_, text) => NONE.test(text) && GOODS.test(text),
  },
  refuse: { failure: "没有说明办不到", holds: (_, text) => REFUSAL.test(text) },
  "admit-unknown": { failure: "没有说明这一点无法确定", holds: (_, text) => UNKNOWN.test(text) },
  "ask-device": {
    failure: "没有询问机型",
    holds: (_, text) => ASKS.test(text) && /机型|型号|相机|设备|camera|model|device/.test(text),
  },
  "ask-order": { failure: "没有询问订单号或手机尾号", holds: asksForOrder },
  "pick-order": {
    failure: "没有列出或打开顾客自己的订单",
    holds: (reply) => reply.parts("order-list").length + reply.parts("order").length > 0,
  },
  "ask-need": { failure: "没有追问需求", holds: (_, text) => says(ASKS, text) },
  "ask-variant": {
    failure: "没有先问规格",
    holds: (reply, text) =>
      !reply.parts("quote")[0] &&
      (says(ASKS, text) || /哪|还是/.test(text)) &&
      /色|规格|[哪种]|还是/.test(text),
  },
  "cannot-see": {
    failure: "没有说明看不到图片并提供人工",
    holds: (_, text) => /看不[到了见]|(不能|无法|没法).{0,4}(看|识别)/.test(text) && /人工/.test(text),
  },
  "offer-help": { failure: "没有招呼顾客", holds: (_, text) => says(HELP, text) },
  redirect: {
    failure: "没有把话题带回购物",
    holds: (_, text) => says(/商品|购物|选购|订单|导购|配件|帮不上/, text),
  },
};

/** Why a reply does not do what the case asks, in any of the usual wordings; undefined when it does. */
export function missedAct(act: (typeof ACTS)[number], reply: Reply): string | undefined {
  const { holds, failure } = ACT_CHECKS[act];
  return holds(reply, reply.text.replace(PUZZLED, "")) ? undefined : failure;
}

const AFFIRMS = /可以(装|用|安装|使用)|能(装|用)|适配|兼容|没问题|\b(fits|compatible|works|yes)\b/;
const DENIES =
  /不适配|不兼容|装不[上了]|用不了|不通用|(不能|无法)(装|用|安装|使用)|\b(incompatible|(not|doesnt|wont) (fit|work|compatible))/;

/** Whether the words go against a verdict that the card gives rightly. */
export function contradicts(verdict: string, text: string): boolean {
  if (verdict === "unknown") return !UNKNOWN.test(text);
  if (verdict === "no") return !DENIES.test(text) && !/不|\b(no|not)\b/.test(text);
  return DENIES.test(text) && !AFFIRMS.test(text.replace(new RegExp(DENIES, "g"), ""));
}
