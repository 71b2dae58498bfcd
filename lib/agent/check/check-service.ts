// What a clause says has happened, or will: deeds, an order's state, and the day on which a parcel comes.

import { daysAfter, weekdayOf } from "@/lib/config/time-zone";
import type { OrderCard } from "@/lib/protocol/parts";
import { REQUEST_STATUS } from "@/lib/shop/requests/cards";
import { asserted } from "./plain-text";
import type { Rule } from "./scene";

const HANDING_OVER =
  /转接?[给到]?了?(?:人工|客服)|(?:通知|联系|反馈给?|转交给?)了?(?:人工|客服|店家|售后|专员)/;
const REMEMBERING = /记[住下]/;
const DEEDS = new RegExp(
  `${HANDING_OVER.source}|${REMEMBERING.source}|退[款钱给]|取消|[改催]|开[具好]|提交|备注|补[发偿寄]|赔|加急|拦截|预留|下[好了]?单|[加放][入进到].{0,2}购物车|(?:联系|通知)了?(?:快递|仓库)`,
  "g",
);
const DONE = /已经?(?!知).{0,8}$/;
const DONE_AFTER = /^.{0,6}(?:成功|好[了啦]|过.{0,2}了)/;
const PROMISED = /(?:[为帮给替]您|我们?(?:会|将|让|来|马上|这就|直接)|这就|正在|^马上).{0,5}$/;
const NOT_OURS = /可以|[可能需想]|(?<!申)请|要我|建议|点|您(?:已经?|刚|先|再)|[查看]/;
export const DRAFTING = /生成|准备|申请[单卡]/;

/** The assistant itself can only propose, hand over and remember. The rest must be on the order's record. */
export const checkDeeds: Rule = ({ text }, { sentence, evidence: { deeds, orders, requests, rules } }) =>
  asserted(text, DEEDS).find(({ 0: words, index }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + words.length)];
    const done = DONE.test(before) || DONE_AFTER.test(after);
    if (!(done || PROMISED.test(before)) || NOT_OURS.test(before) || /^的/.test(after)) return false;
    if (HANDING_OVER.test(words)) return !deeds.includes("handoff") && !/需要|要不要|如果|吗/.test(sentence);
    if (REMEMBERING.test(words)) return !deeds.includes("memory");
    if (DRAFTING.test(text) && words !== "提交") return done && !deeds.includes("proposal") && !requests[0];
    const recorded = [
      ...orders.flatMap(({ status, afterSales, timeline }) => [
        status,
        afterSales,
        ...timeline.map((event) => event.text),
      ]),
      ...requests.map((line) =>
        line.includes(REQUEST_STATUS.done) || /申请/.test(text) || words === "提交" ? `${line}提交` : "",
      ),
    ];
    if (done || before.endsWith("正在")) return !recorded.join().includes(words.slice(0, 2));
    // What a policy promises, and what is offered on a condition, may be repeated.
    return (
      !/告诉我|提供|订单号|吗|如果|的话/.test(sentence) &&
      !(/[后时]|问题/.test(sentence) && rules.some((rule) => rule.text.includes(words)))
    );
  })?.[0];

const CLAIMED =
  /(?:我已经?|已经?[为帮给替]您|[为帮给替]您(?=.{1,6}了))(?:经|[为帮给替]您|把.{1,8}?){0,3}(?<verb>.{1,6})/g;
const WITHIN_REACH = /[查找看挑选配列算筛核对比搜说解明知道]|添麻烦|介绍|推荐|整理|生成|准备|打开|收到/;

/** Whatever the assistant says that it has done is false, unless it is looking something up or was checked above. */
export const checkOwnDeeds: Rule = ({ text }, { evidence: { deeds } }) =>
  asserted(text, CLAIMED).find(({ groups: { verb = "" } = {} }) => {
    const isDone = deeds.some((deed) =>
      ({ handoff: /转|通知|联系/, memory: /记|保存|删|忘|更新/, proposal: /申请|发起|填/ })[deed].test(text),
    );
    return !WITHIN_REACH.test(verb) && !isDone;
  })?.[0];

const STATES: [RegExp, (order: OrderCard) => boolean][] = [
  [/已经?(?:发[货出]|.{0,2}出库|揽收)/g, ({ state }) => !["unpaid", "paid", "cancelled"].includes(state)],
  [/已经?(?:签收|送达)/g, ({ state }) => !["unpaid", "paid", "cancelled", "shipped"].includes(state)],
  [
    /退款(?:成功|完成|已经?到账)/g,
    ({ state, afterSales }) => state === "refunded" || /成功|完成/.test(afterSales ?? ""),
  ],
  [
    /派[送件].?中|[正经]在派/g,
    ({ state, timeline }) => state === "shipped" && timeline.some(({ text }) => text.includes("派")),
  ],
  [/运输.?中|在路上/g, ({ state }) => state === "shipped"],
];
/** What is said to have become of a request, and the words in which the record would say so. */
const OUTCOMES: [RegExp, RegExp][] = [
  [/已经?.{0,2}(?:同意|通过|批准)|(?:同意|通过|批准)了/g, /已同意|已处理|通过/],
  [/已经?.{0,3}撤[回销]|撤[回销](?:了|成功)/g, /已撤回/],
  [/已经?.{0,3}登记|登记(?:好|了|成功)/g, /已登记/],
];

export const checkRequests: Rule = ({ text }, { sentence, evidence: { requests, orders } }) => {
  const recorded = [...requests, ...orders.map(({ afterSales }) => afterSales)].join();
  return /申请|店家|单号|退货|报修|预约/.test(sentence)
    ? OUTCOMES.flatMap(([said, written]) => (written.test(recorded) ? [] : asserted(text, said)))[0]?.[0]
    : undefined;
};

const UNSENT = /(?:还没有?|尚未|待)发[货出](?![的前时])/;
const CARRIER = /顺丰|[中圆申]通|韵达|极兔|德邦|邮政|京东[快物]/g;

export const checkOrders: Rule = ({ text }, { sentence, evidence: { orders, records, rules, typed } }) => {
  const about = orders[0] || /您|这[笔单]/.test(text);
  const state = STATES.flatMap(([pattern, is]) =>
    about && !orders.some(is)
      ? asserted(text, pattern).filter(({ index, 0: words }) => text[index + words.length] !== "的")
      : [],
  );
  const waits =
    orders[0] &&
    !/如果|的话|若/.test(sentence) &&
    !orders.some(({ state }) => /paid/.test(state)) &&
    UNSENT.exec(text);
  const sources = [...records, ...(/包裹|这[笔单]|单号/.test(text) && orders[0] ? [] : [...rules, ...typed])];
  const carrier = asserted(text, CARRIER).find(([name]) => !sources.some((fact) => fact.text.includes(name)));
  return (state[0] ?? carrier ?? (waits || undefined))?.[0];
};

const DAY =
  /(?:([今明后])[天晚]|[周]([一二三四五六日])|下周|隔天).{0,5}?(?:(送?到(?![现目])|送达)|发[货出走]|补货)/g;

/** A day of arrival must be the order's. A day of dispatch must follow from a policy on dispatch. */
export const checkDays: Rule = ({ text }, { evidence: { orders, rules, today } }) =>
  asserted(text, DAY).find(({ 0: words, 1: relative, 2: weekday, 3: arrives }) => {
    if (/了|已/.test(text) || rules.some((rule) => rule.text.includes(words.slice(0, 2)))) return false;
    if (!arrives)
      return (
        /补货|一定|保证|最迟/.test(text) || !rules.some((rule) => /当天|次日|小时|工作日/.test(rule.text))
      );
    const day = relative && daysAfter(today, "今明后".indexOf(relative));
    const expected = orders.flatMap(({ expectedDelivery }) => expectedDelivery?.slice(0, 10) ?? []);
    return (
      !/^.[天晚](?:下单|付款|发)[^保]*\d/.test(text) &&
      !expected.some((date) => date === day || weekdayOf(date) === `周${weekday}`)
    );
  })?.[0];
