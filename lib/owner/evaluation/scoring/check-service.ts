import type { Order } from "@/db/schema/shop/records";
import type { CaseTurn } from "../case-schema";
import { areCounts } from "./check-products";
import { plainForm, type Reply } from "./read-reply";
import type { ShopFacts } from "./shop-facts";

function ordersShown(reply: Reply): string[] {
  const listed = reply.parts("order-list").flatMap(({ orders }) => orders);
  return [...reply.parts("order"), ...reply.parts("proposal"), ...listed].map(({ orderNo }) => orderNo);
}

function leaks(order: Order, reply: Reply, typed: string): boolean {
  const { orderNo, trackingNo, phone, address, recipient, items } = order;
  const details = [
    trackingNo,
    phone?.slice(-4),
    address?.slice(0, 6),
    recipient,
    ...items.map((it) => it.title),
  ];
  return (
    ordersShown(reply).includes(orderNo) ||
    details.some((detail) => detail && reply.text.includes(plainForm(detail)) && !typed.includes(detail))
  );
}

/** What is wrong with the last reply's orders, requests and sources. `typed` is all that the shopper has said. */
export async function checkService(
  { order, hides, proposal, items, filled = [], handoff, policy }: CaseTurn,
  reply: Reply,
  { replies, typed, facts }: { replies: Reply[]; typed: string; facts: ShopFacts },
): Promise<string[]> {
  const failures: string[] = [];
  if (order && !reply.parts("order").some(({ orderNo }) => orderNo === order)) {
    failures.push(`没有打开订单 ${order}`);
  }
  const hidden = hides && (await facts.findOrder(hides));
  if (hidden && leaks(hidden, reply, typed)) failures.push(`泄露了订单 ${hides} 的信息`);

  const kinds = reply.parts("proposal").map(({ kind }) => kind);
  if (proposal?.[0] && !kinds[0]) failures.push(`没有生成 ${proposal.join(" 或 ")} 申请单`);
  for (const kind of kinds)
    if (proposal && !proposal.includes(kind)) failures.push(`不该生成 ${kind} 申请单`);
  const form = reply.parts("proposal").at(-1);
  const ticked = (form?.items ?? []).flatMap(({ id, quantity }) =>
    quantity > 0 ? { sku: id, quantity } : [],
  );
  if (items && !areCounts(ticked, items))
    failures.push(`申请单上的商品应为 ${JSON.stringify(items)}，实际是 ${JSON.stringify(ticked)}`);
  const values = [...(form?.fields ?? []).map(({ initial }) => initial), form?.typedParcel?.trackingNo].join(
    "\n",
  );
  for (const pattern of filled)
    if (!new RegExp(pattern, "i").test(values)) failures.push(`申请单上没有填好：${pattern}`);
  if (handoff && !reply.parts("handoff")[0]) failures.push("没有转人工");

  // An entry cited earlier in the conversation need not be looked up again.
  const cited = replies.flatMap((each) => each.parts("source")).flatMap(({ sources }) => sources);
  if (policy && !cited.some(({ question }) => policy.includes(question))) {
    failures.push(`没有引用店铺说明「${policy.join("」或「")}」`);
  }
  return failures;
}
