import { z } from "zod";
import type { RequestKind } from "@/lib/protocol/parts";
import { proposeOrderChange } from "@/lib/shop/requests/propose";
import { openOrder, orderNo, showOrder } from "./get-order";
import { remark, TO_A_PERSON, turnTool } from "./tool";

export const REQUEST_KINDS: [RequestKind, ...RequestKind[]] = [
  "cancel",
  "address",
  "return",
  "exchange",
  "invoice",
  "expedite",
  "delivery_problem",
  "price_protection",
];

export const proposeOrderChangeTool = turnTool({
  name: "propose_order_change",
  description: "生成一张售后申请单。顾客点击提交后由店家审核，它本身不改变订单。",
  input: z.object({
    kind: z.enum(REQUEST_KINDS).describe("依次为取消、改地址、退货、换货、开票、催单、物流问题、价保"),
    orderNo,
  }),
  toolset: "after_sales",
  needs: ["orders"],
  status: "正在核对申请条件…",
  async run({ kind, ...input }, context) {
    const order = await openOrder(context, input);
    if ("facts" in order) {
      const { happened } = order;
      return {
        ...order,
        happened: happened?.type === "order-asked" ? { ...happened, request: kind } : happened,
      };
    }
    const result = await proposeOrderChange(context.shop, context.turn.shopper, {
      orderNo: order.orderNo,
      kind,
    });
    const card = { type: "data-order", id: `order-${order.orderNo}`, data: order } as const;
    const happened = { type: "order-opened", orderNo: order.orderNo } as const;
    if (result.status !== "proposed") {
      return remark(result.message, {
        facts: { orderNo: order.orderNo, status: order.status, eligible: false, note: result.message },
        parts: [card],
        buttons: [TO_A_PERSON],
        happened,
      });
    }
    const { proposal } = result;
    const aboutDelivery = kind === "expedite" || kind === "delivery_problem";
    return {
      facts: {
        orderNo: order.orderNo,
        ...(aboutDelivery ? showOrder(order).facts : { status: order.status }),
        request: proposal.title,
        terms: proposal.terms,
        note: "申请单已显示，尚未提交；请顾客核对后点击按钮",
      },
      parts: [card, { type: "data-proposal", id: proposal.id, data: proposal }],
      sentence: `${aboutDelivery ? showOrder(order).sentence : ""}请核对「${proposal.title}」卡片上的内容，点击按钮后才会提交，结果由店家审核决定。`,
      happened: { ...happened, proposed: true },
      action: "proposal",
    };
  },
});
