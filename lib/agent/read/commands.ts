// The few messages that act with no model's say: a button, an order's number with its digits, a request for a person.

import type { Action, Button, ConversationState } from "@/db/schema/chat/conversation-state";
import { normalize } from "@/db/shop/search/normalize";
import type { OrderMention } from "@/lib/shop/orders/read-mention";
import { TO_A_PERSON } from "../tools/tool";

/** A whole clause that asks for a person and says nothing else. */
const WANTS_PERSON =
  /^(?:[请给帮我你快要想能]|麻烦|赶紧){0,6}(?:(?:转接?|[找接叫换来]|联系|呼叫)?[一个下到位]{0,2}(?:(?:人工|真人)(?:客服|服务)?|客服)){1,3}[吧啊呀呗来]?$|(?<![不别].{0,3})[转找叫][一个下你们的]{0,5}(?:(?<=转)人工|(?:人工|真人)客服)(?![几的了智])|^(?:human|live agent|real person)$/;

/** The action of the button that sends exactly this message. */
export function pressedAction(
  message: string,
  buttons: readonly Button[],
  { search, shown }: ConversationState,
): Action | undefined {
  const text = message.trim();
  if (text === "查看更多" && search) return { search: { ...search, after: search.after ?? shown } };
  const pressed = buttons.find(({ label }) => label === text)?.action;
  const clauses = normalize(text).split(/[,。!?~.\n]+|(?<=\P{ASCII}) /u);
  return (
    pressed ?? (clauses.some((clause) => WANTS_PERSON.test(clause.trim())) ? TO_A_PERSON.action : undefined)
  );
}

/** Opens the order that the message completes, and goes on with any request that waited for it. */
export function orderAction(
  message: string,
  said: OrderMention,
  { awaiting, orderNo }: ConversationState,
): Action | undefined {
  const asked = awaiting?.answer === "order";
  const complete = said.phoneLast4 ? !!orderNo : !!said.orderNo && (asked || message.startsWith("查询订单"));
  if (!complete) return undefined;
  return asked && awaiting.request
    ? { tool: "propose_order_change", input: { ...awaiting.draft, orderNo, kind: awaiting.request } }
    : { tool: "get_order", input: { orderNo } };
}
