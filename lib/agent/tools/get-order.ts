import { z } from "zod";
import type { Button } from "@/db/schema/chat/conversation-state";
import { normalize } from "@/db/shop/search/normalize";
import type { OrderCard, RequestKind } from "@/lib/protocol/parts";
import { withoutFunctionWords } from "@/lib/shop/language/words";
import { formatYuan } from "@/lib/shop/money";
import { listOwnOrders, lookUpOrder, ownOrderCards } from "@/lib/shop/orders/look-up-order";
import { itemsNamed } from "@/lib/shop/orders/named-items";
import { isRefused } from "@/lib/shop/requests/propose";
import { calling, type Finding, remark, TO_A_PERSON, type TurnContext, turnTool } from "./tool";

export const orderNo = z.string().max(64).optional().describe("订单号");

const withoutSeparators = (text: string): string => normalize(text).replace(/[\s#-]/g, "");

/** A guess is made only with a number and digits that the shopper typed, so a model can try none of its own. */
function typedDigits({ shopperTexts, state }: TurnContext, number: string, offered = ""): string | undefined {
  const typedNumber =
    number === state.orderNo ||
    shopperTexts.some((text) => withoutSeparators(text).includes(withoutSeparators(number)));
  if (!typedNumber) return undefined;
  const said = normalize(shopperTexts.at(-1) ?? "").replaceAll(normalize(number), " ");
  return said.match(/\d+/g)?.some((digits) => digits.length === 4 && digits === offered)
    ? offered
    : state.phoneLast4;
}

export function askForOrder(
  message = "请告诉我订单号和收货手机号的后四位，我来为您查询。",
  number?: string,
  more: Partial<Finding> = {},
): Finding {
  return remark(message, {
    parts: [{ type: "data-order-form", id: "order-form", data: { orderNo: number } }],
    happened: { type: "order-asked", orderNo: number },
    ...more,
  });
}

const REQUEST_LABELS: Partial<Record<RequestKind, string>> = {
  cancel: "我要取消订单",
  address: "我要修改地址",
  return: "我要退货",
  exchange: "我要换货",
  invoice: "我要开发票",
  expedite: "帮我催单",
  delivery_problem: "物流有问题",
  price_protection: "我要申请价保",
};
const POSSIBLE_REQUESTS: Partial<Record<OrderCard["state"], RequestKind[]>> = {
  paid: ["expedite", "address"],
  shipped: ["expedite"],
  delivered: ["return", "invoice"],
  completed: ["return", "invoice"],
};

export const requestButton = (kind: RequestKind, orderNo?: string): Button =>
  calling(REQUEST_LABELS[kind] ?? `我要申请${kind}`, "propose_order_change", { kind, orderNo });

/** Leaves out the requests that their order, or else the one at hand, no longer allows. */
export async function withoutRefusedRequests(
  { shop, state, turn }: TurnContext,
  buttons: Button[],
): Promise<Button[]> {
  const refused = await Promise.all(
    buttons.map(({ action }) => {
      if (!("tool" in action) || action.tool !== "propose_order_change") return false;
      const { kind, orderNo = state.orderNo } = action.input as { kind: RequestKind; orderNo?: string };
      return !!orderNo && isRefused(shop, turn.shopper, { orderNo, kind });
    }),
  );
  return buttons.filter((_button, at) => !refused[at]);
}

export function showOrder(order: OrderCard): Finding {
  const { orderNo, status, carrier, trackingNo, expectedDelivery, afterSales, updatedAt } = order;
  const last = order.timeline.at(-1);
  const latest = last && `${last.time} ${last.text}`;
  const requests = order.requests.map(
    ({ title, goods, status, note }) =>
      `${title}${goods ? `（${goods}）` : ""}：${status}${note ? `，店家留言：${note.replace(/。$/, "")}` : ""}`,
  );
  const open = order.state === "paid" || order.state === "shipped";
  const possible = POSSIBLE_REQUESTS[order.state] ?? [];
  return {
    facts: {
      orderNo,
      status,
      items: order.items.map(({ title, quantity }) => `${title} ×${quantity}`),
      paid: order.paidCents === null ? undefined : formatYuan(order.paidCents),
      ...Object.fromEntries(
        Object.entries({ carrier, trackingNo, latest, expectedDelivery, afterSales }).filter(
          ([, value]) => value,
        ),
      ),
      requests: requests[0] && requests,
      updatedAt,
      note: order.outdated && "数据较旧，请告诉顾客更新时间",
    },
    parts: [{ type: "data-order", id: `order-${orderNo}`, data: order }],
    sentence: [
      `订单 ${orderNo} 目前的状态是「${status}」`,
      trackingNo && `${carrier ?? "物流"}单号 ${trackingNo}`,
      latest && `最新进展：${latest}`,
      open && expectedDelivery && `预计 ${expectedDelivery} 送达`,
      afterSales && `售后进度：${afterSales}`,
      ...requests,
      order.outdated && `这是 ${updatedAt} 的数据，之后可能有变化`,
    ]
      .flatMap((clause) => (clause ? `${clause}。` : []))
      .join(""),
    buttons: possible.map((kind) => requestButton(kind, orderNo)),
    happened: { type: "order-opened", orderNo },
  };
}

/** The one order of the shopper's that holds the item they name or, among several, that the request can be made for. */
async function orderMeant({ shop, turn }: TurnContext, kind?: RequestKind): Promise<string | undefined> {
  const said = withoutFunctionWords(shop.db.segmenter, normalize(turn.message.text));
  const pairs = [...said.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map(([, pair = ""]) => pair);
  const orders = await ownOrderCards(shop, turn.shopper);
  const scores = orders.map(
    ({ items }) => pairs.filter((pair) => items.some(({ title }) => title.includes(pair))).length,
  );
  const best = orders.filter((_, at) => scores[at] === Math.max(...scores));
  if (!best[1]) return best[0]?.orderNo;
  const named = itemsNamed(
    shop,
    best.flatMap(({ orderNo, items }) => items.map(({ title }) => ({ orderNo, title }))),
    turn.message.text,
  );
  if (new Set(named.map(({ orderNo }) => orderNo)).size === 1) return named[0]?.orderNo;
  if (!kind || !scores.some(Boolean)) return undefined;
  const refused = await Promise.all(
    best.map(({ orderNo }) => isRefused(shop, turn.shopper, { orderNo, kind })),
  );
  const open = best.filter((_, at) => !refused[at]);
  return open[1] ? undefined : open[0]?.orderNo;
}

/** The order that a call means, if this shopper may see it; otherwise the way to get there. */
export async function openOrder(
  context: TurnContext,
  input: { orderNo?: string; phoneLast4?: string },
  request?: RequestKind,
): Promise<OrderCard | Finding> {
  const { shop, state, turn } = context;
  let number = input.orderNo?.trim() || state.orderNo;
  if (!number) {
    const orders = await listOwnOrders(shop, turn.shopper);
    const meant = orders.length > 1 ? await orderMeant(context, request) : orders[0]?.orderNo;
    if (!meant && orders.length > 1) {
      return remark("请选择要处理的订单。", {
        facts: { note: "已列出顾客的订单，请顾客选择", orders },
        parts: [{ type: "data-order-list", id: "order-list", data: { orders } }],
        happened: { type: "order-asked" },
      });
    }
    number = meant;
  }
  if (!number) return askForOrder();

  const found = await lookUpOrder(shop, turn.shopper, {
    orderNo: number,
    phoneLast4: typedDigits(context, number, input.phoneLast4),
  });
  if (found.status === "found") return found.order;
  if (found.status === "need-digits") return askForOrder(found.message, number);
  const refusal = { final: true, buttons: [TO_A_PERSON] };
  return found.status === "locked"
    ? remark(found.message, refusal)
    : askForOrder(found.message, number, refusal);
}

export const getOrderTool = turnTool({
  name: "get_order",
  description: "查询顾客的订单、物流和退款进度。顾客没给的参数不要填。",
  input: z.object({ orderNo, phoneLast4: z.string().max(20).optional().describe("顾客说的手机号后四位") }),
  toolset: "orders",
  core: true,
  needs: ["orders"],
  status: "正在查询订单…",
  async run(input, context) {
    const order = await openOrder(context, input);
    return "facts" in order ? order : showOrder(order);
  },
});
