import type { OrderCard } from "@/lib/protocol/parts";
import { isNegated, isSupposed } from "../mood";
import { matchesOf, spanOf } from "../plain-text";
import type { Check, Clause, Evidence, Finding, Span } from "../types";

interface Deed {
  words: RegExp;
  /** The title of the request that asks for it, if a shopper can file one. */
  request?: RegExp;
  /** Whether the shop's records show it as done. */
  done?(evidence: Evidence, orders: OrderCard[]): boolean;
  truth?: string;
}

const NEEDS_A_REQUEST = "这需要您提交申请，由店家确认后处理";
const request = (words: RegExp, title: RegExp, done?: Deed["done"]): Deed => ({
  words,
  request: title,
  done,
  truth: NEEDS_A_REQUEST,
});

const DEEDS: Deed[] = [
  {
    words:
      /转接?(?:给|到|至)?了?(?:人工|客服|专员|同事)|转接(?![件环座头板线器])|(?:通知|联系|呼叫|反馈给|上报|转达给?|转交给?|告知)了?(?:人工|客服|店家|店长|主管|专员|售后|商家)|人工客服(?=[^,]{0,6}(?:接入|联系您|为您服务))/g,
    done: ({ actions }) => actions.includes("handoff"),
    truth: "需要人工客服的话，请点「转人工」",
  },
  { words: /记住|保存(?=[^,]{0,4}(?:您|偏好|机型))/g, done: ({ actions }) => actions.includes("memory") },
  request(/退款|退钱|退(?=[了给还回您\d全])/g, /退|取消/, (_, orders) =>
    orders.some(({ state }) => state === "refunded"),
  ),
  request(/取消|撤销/g, /取消/, (_, orders) => orders.some(({ state }) => state === "cancelled")),
  request(
    /(?:修改|更改|更新|改)好?了?(?:您的)?(?:收货)?地址|(?<=地址[^,]{0,6})(?:修改|更改|更新|改)/g,
    /地址/,
  ),
  request(/退货|换货|换新|退换/g, /退货|换货/),
  request(/开具?好?了?(?:电子)?发?票|(?<=发票[^,]{0,6})(?:开|发送)|发票(?=申请)/g, /发票/),
  request(/催|加急|优先(?:发|处理|安排)/g, /催/),
  request(/价保|[退补]差价/g, /价格/),
  request(/提交|登记|受理/g, /./),
  {
    words:
      /备注|补偿|赔偿|赔付|补发|重发|补寄|拦截|改价|改了?价格|预留|留货|留[一着好]|锁定|下好?单|加入?到?了?购物车|发放|免单|免[除掉]|(?:联系|通知|让|叫|告诉|交代)了?(?:快递|仓库|物流)|改[送派寄]|安排(?=发货|上门|取件|快递|师傅)|申请到?了?[^,]{0,4}(?:优惠|折扣)|(?:到货|补货)(?:提醒|通知)|通知您|发送?了?(?:短信|邮件)/g,
  },
];

const PAST = /已经?(?!知)[^,]{0,10}$|刚刚?[^,]{0,6}$|成功$/;
const PAST_AFTER =
  /^[^,]{0,8}?(?:成功|完成|完毕|好[了啦]|过了|[了啦](?![解])|已经?(?:提交|办|处理|受理|生效))/;
const BY_US = /[为帮给替]您|我们?|这边/;
const PROMISED =
  /(?:[为帮给替]您|我们?(?:这边)?(?:会|将|来|马上|这就|现在|立[即刻])|这就|正在|马上|稍后会?|立[即刻]|一定)[^,您]{0,6}(?:您[^,]{0,2})?$/;
const OFFERED = /可以|可(?=[为帮])|能够?|需要|要我|想/;
const BY_SHOPPER =
  /(?:请您?|建议您?|您(?:可以|可|需要?|也可以|只需|先|再|已经?|刚)|点击|点「|填写)(?![^,]*(?:我|[为帮给]您))[^,]*$/;
const DRAFTED = /生成|准备|创建|发起|打开|调出|整理|申请(?:卡片|表|入口)/;
const ON_A_CONDITION = /(?:审核|通过|同意|确认|核实|验收|收到|提交|取消|退货)[^,]{0,4}后|质量问题|发错/;

function isFalse(deed: Deed, span: Span, clause: Clause, evidence: Evidence): boolean {
  const { text, thread } = clause;
  const before = text.slice(0, span.start);
  const after = text.slice(span.end);
  if (isSupposed(clause, span) || isNegated(text, span) || BY_SHOPPER.test(before)) return false;
  const past = PAST.test(before) || PAST_AFTER.test(after);
  const promised =
    PROMISED.test(before) ||
    /^[^,]{0,4}(?:马上|稍后|即将|正在)/.test(after) ||
    (/通知您/.test(text) && /会|第一时间/.test(before));
  if (!past && !promised) return false;
  const orders = thread.order ? [thread.order] : evidence.orders;
  if (deed.done?.(evidence, orders)) return false;

  const applies = /申请|提交|发起/.test(text);
  if (deed.request) {
    const filed = orders.flatMap((order) => order.requests).filter(({ title }) => deed.request?.test(title));
    if (applies ? filed.length > 0 : filed.some(({ state }) => state === "done")) return false;
    if (
      evidence.actions.includes("proposal") &&
      (past ? DRAFTED.test(text) && !/提交/.test(before) : applies)
    )
      return false;
    // The order's own progress is checked against its card.
    if (!BY_US.test(text) && orders.some(({ state, afterSales }) => afterSales || state === "refunding"))
      return false;
  }
  if (past) return !/^的/.test(after) || BY_US.test(before);
  // What the assistant can do may be offered, and what a policy promises may be repeated with its condition.
  const lookingFirst = /查|看/.test(before.slice(-6)) || /订单号|告诉我|提供/.test(thread.sentence);
  if (
    (OFFERED.test(before) || lookingFirst) &&
    (deed.request ? applies || lookingFirst || /催/.test(text) : deed.done)
  )
    return false;
  const inPolicy = evidence.policy.text.search(deed.words) >= 0;
  return !(
    inPolicy &&
    (ON_A_CONDITION.test(thread.sentence + before) || (!deed.request && !/[为帮给替]您/.test(before)))
  );
}

/** Things said to be done, or promised. The assistant itself can only propose, hand over and remember. */
export const checkActions: Check = (clause, evidence) =>
  DEEDS.flatMap((deed): Finding[] => {
    if (!matchesOf(clause.text, deed.words).some((match) => isFalse(deed, spanOf(match), clause, evidence)))
      return [];
    const hasCard = deed.request && evidence.actions.includes("proposal");
    return [{ kind: "action", replacement: hasCard ? "申请还没有提交，请在卡片上确认" : (deed.truth ?? "") }];
  });
