import type { OrderCard, OrderState } from "@/lib/protocol/parts";
import { isNegated, isSupposed } from "../mood";
import { matchesOf, plainText, spanOf } from "../plain-text";
import type { Check, Finding } from "../types";

type Holds = (order: OrderCard, match: RegExpExecArray) => boolean;

const notesOf = ({ timeline, afterSales }: OrderCard): string =>
  plainText([...timeline.map(({ text }) => text), afterSales].join("|"));
const stateIn =
  (...states: OrderState[]): Holds =>
  ({ state }) =>
    states.includes(state);
const stateOrNote =
  (note: RegExp, ...states: OrderState[]): Holds =>
  (order) =>
    states.includes(order.state) || note.test(notesOf(order));
const DONE = "已经?(?:于[^,]{1,18}?|在[\\d今昨前][^,]{1,16}?|[由从通][^,]{1,8}?|成功|被|[为给帮]您|安排)*";

const STATEMENTS: [RegExp, Holds][] = [
  [
    new RegExp(`${DONE}(?:发货|发出|寄出|出库|揽收)|发货[了啦]|发出[去了]`, "g"),
    stateOrNote(/发货|揽收/, "shipped", "delivered", "completed"),
  ],
  [
    new RegExp(`${DONE}(?:签收|送达|妥投|送到)|签收[了啦]`, "g"),
    stateOrNote(/已.{0,4}签收/, "delivered", "completed"),
  ],
  [/运输[途中]|在路上|在途|运送中|正在运[输送]/g, stateIn("shipped")],
  [
    /正在派[送件]|派[送件]中|开始派送|正在配送/g,
    (order) => order.state === "shipped" && /派[送件]|配送/.test(notesOf(order)),
  ],
  [
    /(?:[还尚暂]未|还没有?|待|等待)(?:发货|发出)|正在(?:备货|打包|配货)|[备配]货中/g,
    ({ state, trackingNo }) =>
      ["unpaid", "paid"].includes(state) ||
      (!trackingNo && ["cancelled", "refunding", "refunded"].includes(state)),
  ],
  [/(?:[还尚暂]未|还没有?|待)(?:付款|支付)/g, stateIn("unpaid")],
  [new RegExp(`${DONE}(?:付款|支付)|(?:付款|支付)成功`, "g"), ({ state }) => state !== "unpaid"],
  [/已经?被?(?:取消|关闭)/g, stateIn("cancelled")],
  [/(?:订单|交易|状态[是为:]*)「?已经?完成/g, stateIn("completed")],
  [
    /已经?退款|退款已经?(?:完成|成功|到账|原路|退)|(?:款项?|钱)已经?(?:原路)?(?:退|到账)|退款成功/g,
    stateOrNote(/退款成功|已退款|已.{0,2}退回/, "refunded"),
  ],
  [/退款中|正在退款|退款(?:正在|还在)?(?:处理|审核)中?(?!时)/g, stateOrNote(/退款中/, "refunding")],
  [
    /(?:申请|审核)已经?(?:审核)?(?:通过|批准|同意)|店家已经?同意|已经?通过(?:了|审核)/g,
    (order) =>
      /同意|通过/.test(notesOf(order)) ||
      order.requests.some(({ state }) => state === "approved" || state === "done"),
  ],
  [
    /(?:已经?到达?了?|到达了?|抵达了?|目前在|现在在|到了)[「【]?(\p{Script=Han}{2})(?=\p{Script=Han}{0,6}(?:中心|站|网点|营业|市|分拨|转运)|了)/gu,
    (order, match) => notesOf(order).includes(match[1] ?? "") || /您|目的|当地/.test(match[1] ?? ""),
  ],
];
const CARRIER = /顺丰|中通|圆通|申通|韵达|极兔|德邦|京东(?=快递|物流)|邮政|ems/g;
const ABOUT_AN_ORDER = /订单|包裹|快递|物流|[这那]一?[单笔]|您的|您买的|退款|申请|状态/;
const A_KIND = /^的(?:订单|商品|话|包裹)|^(?:订单|商品)/;

/** What is said of an order's progress and carrier, against the order's own card. */
export const checkOrderState: Check = (clause, evidence) => {
  const { text, thread } = clause;
  if (evidence.orders.length === 0 && !ABOUT_AN_ORDER.test(thread.sentence + text)) return [];
  const orders = thread.order ? [thread.order] : evidence.orders;
  const states = STATEMENTS.flatMap(([pattern, holds]) =>
    matchesOf(text, pattern).flatMap((match): Finding[] => {
      const span = spanOf(match);
      const supposed =
        isSupposed(clause, span) ||
        (/(?:如果|若|要是)[^,]*,$/.test(thread.sentence) && evidence.orders.length === 0);
      if (supposed || isNegated(text, { ...span, end: text.length }) || A_KIND.test(text.slice(span.end)))
        return [];
      if (orders.some((order) => holds(order, match))) return [];
      return [
        { kind: "action", replacement: thread.order ? `这笔订单目前的状态是「${thread.order.status}」` : "" },
      ];
    }),
  );
  const carrier = thread.order?.carrier;
  const wrongCarriers = matchesOf(text, CARRIER).filter(
    (match) =>
      carrier &&
      !plainText(carrier).includes(match[0]) &&
      !/满|其余|一般|默认/.test(text) &&
      !isSupposed(clause, spanOf(match)) &&
      !isNegated(text, spanOf(match)),
  );
  return [
    ...states,
    ...wrongCarriers.map((match): Finding => {
      const { start, end } = spanOf(match);
      const suffix = /^(?:快递|速运|速递|物流)(?!单号)/.exec(text.slice(end))?.[0].length ?? 0;
      return { kind: "number", span: { start, end: end + suffix }, replacement: carrier ?? "" };
    }),
  ];
};
