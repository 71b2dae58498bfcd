import type { OrderState } from "@/lib/protocol/parts";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { InputProblem, quoted } from "../problems";
import type { ValueType } from "./types";

// Whole phrases only: 未签收 and 退款关闭 must not pass for 签收 and 退款.
// Where a status has several (已发货，退款成功), the state listed first wins.
const PHRASES: [OrderState, string][] = [
  ["refunded", "已退款 退款成功 退款完成 已全额退款 全额退款 已退货 退货完成 退货退款成功 refunded"],
  ["refunding", "退款中 退货中 售后中 售后处理中 退款处理中 待退款 申请退款 退款申请中 退款/售后 refunding"],
  [
    "cancelled",
    "已取消 取消 订单取消 交易取消 交易关闭 已关闭 关闭 订单关闭 已作废 cancelled canceled voided",
  ],
  [
    "completed",
    "已完成 完成 交易成功 交易完成 订单完成 已完结 完结 订单完结 交易完结 已评价 待评价 completed",
  ],
  [
    "delivered",
    "已签收 签收 已收货 已送达 已妥投 妥投 已确认收货 买家已签收 已提货 已自提 已取件 已收到 delivered",
  ],
  [
    "shipped",
    "已发货 卖家已发货 商家已发货 部分发货 卖家部分发货 待收货 待签收 等待买家确认 等待买家确认收货 等待买家收货 等待确认收货 待确认收货 已寄出 已发出 已寄送 已邮寄 已出货 已揽件 在途 已出库 已揽收 运输中 配送中 派送中 派件中 shipped fulfilled",
  ],
  [
    "paid",
    "待发货 未发货 待寄出 未寄出 未发出 未出库 已付 付款成功 支付成功 已付款 已支付 买家已付款 等待卖家发货 等待商家发货 等待发货 等待出库 待出库 等待打印 备货中 配货中 待配货 处理中 待接单 待成团 拼团中 已成团 待自提 暂停 锁定 paid processing unfulfilled",
  ],
  ["unpaid", "待付款 未付款 待支付 未支付 等待付款 等待买家付款 等待付款确认 unpaid pending pendingpayment"],
];

const STATES = new Map(
  PHRASES.flatMap(([state, words]) =>
    [ORDER_STATUS[state], ...words.split(" ")].map((word) => [word, state] as const),
  ),
);

/** After another phrase, these add nothing to it: 已发货未签收. */
const NOT_YET = /^未(签收|收货|确认收货|评价)$/;
/** A step that is done, with the next written straight after it: 已付款未发货. */
const RUN_TOGETHER = /^((?:[买卖商]家)?已(?:付款|支付|发货|寄出|签收|收货))((?:[已未待]|等待).+)$/;

function phrasesIn(text: string): string[] {
  return (STATES.has(text) ? [text] : text.split(/[,、()/;|-]/))
    .filter(Boolean)
    .flatMap((phrase) => RUN_TOGETHER.exec(phrase)?.slice(1) ?? phrase);
}

export function stateIn(status: string): OrderState | undefined {
  const text = status
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s|[.。]$/g, "");
  // 京东 keeps a cancelled order's last status behind this prefix.
  if (text.startsWith("(删除)")) return "cancelled";
  const states = phrasesIn(text)
    .filter((phrase, at, all) => !NOT_YET.test(phrase) || STATES.get(all[at - 1] ?? "") === undefined)
    .map((phrase) => STATES.get(phrase));
  if (states.includes(undefined)) return undefined;
  if (states.includes("unpaid") && states.includes("paid")) return "unpaid";
  return PHRASES.find(([state]) => states.includes(state))?.[0];
}

export const orderState: ValueType<OrderState> = {
  read(text, { warn }) {
    const state = stateIn(text);
    if (!state)
      throw new InputProblem(
        `看不懂状态${quoted(text)}，请改成其中之一：${Object.values(ORDER_STATUS).join("、")}。`,
      );
    if (text.includes("删除")) warn("带“(删除)”的订单按已取消导入。");
    else if (/暂停|锁定/.test(text)) warn("“暂停”或“锁定”的订单按待发货导入。");
    return state;
  },
  write: (state) => ORDER_STATUS[state],
};
