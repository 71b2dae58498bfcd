import { z } from "zod";
import { listRequestKinds } from "@/db/shop/request-kinds";
import type { ProposalCard } from "@/lib/protocol/parts";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { BUILT_IN_REQUESTS, rulesFor } from "@/lib/shop/requests/kinds";
import { proposeOrderChange } from "@/lib/shop/requests/propose";
import { openOrder, orderNo, showOrder } from "./get-order";
import { remark, TO_A_PERSON, type TurnContext, turnTool } from "./tool";

const DESCRIPTION =
  "生成一张售后申请单，并填好顾客已经说过的内容。顾客点击提交后由店家审核，它本身不改变订单。";
const BUILT_IN_MEANINGS = "依次为取消、改地址、退货、换货、开票、催单、物流问题、价保";
/** How many messages back a request may have been told, the one that opened its order included. */
const RECENT = 3;

const input = z.object({
  kind: z.string().max(40),
  orderNo,
  items: z
    .array(z.string().max(500))
    .max(50)
    .optional()
    .describe("只涉及部分商品时填名称，指定件数写成 名称×1"),
  details: z.array(z.string().max(500)).max(20).optional().describe("每项写成 栏目：内容，如 原因：质量问题"),
});

/** The messages on this matter: those since the talk turned to service, without the ones that only identify the order. */
function textsOn({ shopperTexts, state }: TurnContext): string[] {
  const continues =
    state.awaiting?.answer === "order" ||
    state.awaiting?.answer === "confirmation" ||
    state.topic === "service";
  const identifies = (text: string): boolean =>
    !!state.orderNo && text.includes(state.orderNo) && text.length < state.orderNo.length + 22;
  return shopperTexts
    .slice(continues ? -RECENT : -1)
    .filter((text) => !identifies(text) && !/^\D{0,6}\d{4}\D?$/.test(text));
}

/** What the form holds so far, for a model to tell the shopper what is left. */
function formFacts({ items, fields, photos }: ProposalCard): Record<string, unknown> {
  const chosen = items?.flatMap(({ title, quantity }) => (quantity > 0 ? `${title} ×${quantity}` : []));
  const open = fields.filter(({ name, required, initial }) => required && !initial && name !== "item");
  return {
    items: chosen && (chosen[0] ? chosen : "顾客还没选"),
    filled: fields.flatMap(({ label, type, initial }) =>
      initial
        ? `${label}：${type === "textarea" || type === "tel" ? "已按顾客说的填好" : maskPersonalNumbers(initial)}`
        : [],
    ),
    toFill: [
      ...open.map(({ label, options }) => (options ? `${label}（${options.join("/")}）` : label)),
      ...(photos === "required" ? ["图片"] : []),
    ],
    photos: photos && "可在申请单上添加图片",
  };
}

export const proposeOrderChangeTool = turnTool({
  name: "propose_order_change",
  description: DESCRIPTION,
  input,
  async declared({ db }) {
    const own = await listRequestKinds(db);
    const occasions = own.map(
      ({ name, occasion, fields }) =>
        `；${name}：${occasion}（栏目：${fields.map(({ label }) => label).join("、") || "无"}）`,
    );
    const kind = z.enum([...Object.keys(BUILT_IN_REQUESTS), ...own.map(({ name }) => name)]);
    return {
      description: DESCRIPTION,
      input: input.extend({ kind: kind.describe(BUILT_IN_MEANINGS + occasions.join("")) }),
    };
  },
  toolset: "after_sales",
  needs: ["orders"],
  status: "正在核对申请条件…",
  async run({ kind, orderNo: number, ...draft }, context) {
    const { shop, turn } = context;
    if (!(await rulesFor(shop, kind)))
      return remark("店里没有这种申请，您可以转人工说明情况。", { buttons: [TO_A_PERSON] });
    const texts = textsOn(context);
    const order = await openOrder(context, { orderNo: number }, kind);
    if ("facts" in order) {
      const { happened } = order;
      return {
        ...order,
        happened: happened?.type === "order-asked" ? { ...happened, request: kind, draft } : happened,
      };
    }
    const result = await proposeOrderChange(shop, turn.shopper, {
      orderNo: order.orderNo,
      kind,
      said: { ...draft, texts },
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
        ...formFacts(proposal),
        note: "申请单已显示，尚未提交；请顾客核对后点击按钮",
      },
      parts: [card, { type: "data-proposal", id: proposal.id, data: proposal }],
      sentence: `${aboutDelivery ? showOrder(order).sentence : ""}请核对「${proposal.title}」卡片上的内容，点击按钮后才会提交，结果由店家审核决定。`,
      happened: { ...happened, proposed: kind },
      action: "proposal",
    };
  },
});
