// Which of an order's goods a request is about, and how many of them other requests have left.
import { OPEN_STATES, type OrderRequest } from "@/db/chat/requests";
import type { RequestRules } from "@/db/schema/chat/records";
import type { Order } from "@/db/schema/shop/records";
import type { RequestItem, RequestKind } from "@/lib/protocol/parts";
import { ALL_ITEMS, rulesOf } from "./kinds";

/** What a client sends. An item that is left out is not chosen. */
export type ItemChoice = Pick<RequestItem, "id" | "quantity">;

/** One unit cannot be in two of these at once. Only an exchange leaves the shopper with one afterwards. */
const GIVING_UP: RequestKind[] = ["cancel", "return", "exchange"];

/** The requests that stand in the way of another of this kind. */
export function rivalsOf(
  kind: RequestKind,
  { once }: RequestRules,
  requests: OrderRequest[],
): OrderRequest[] {
  const givesUp = GIVING_UP.includes(kind);
  return requests.filter(
    (other) =>
      (givesUp ? GIVING_UP.includes(other.kind) : other.kind === kind) &&
      (OPEN_STATES.includes(other.state) ||
        (other.state === "done" && (givesUp ? other.kind !== "exchange" : once))),
  );
}

function unitsIn({ lines, values }: OrderRequest, { id, title }: RequestItem): number {
  if (lines) return lines.find((line) => line.id === id)?.quantity ?? 0;
  return [undefined, ALL_ITEMS, title].includes(values?.item) ? Infinity : 0;
}

/** The order's goods that no rival holds, none of them chosen yet. */
export function freeItems({ items }: Order, rivals: OrderRequest[]): RequestItem[] {
  const all = new Map<string, RequestItem>();
  for (const { sku, title, quantity } of items) {
    const id = sku ?? title;
    all.set(id, { id, title, quantity: 0, most: quantity + (all.get(id)?.most ?? 0) });
  }
  return [...all.values()]
    .map((item) => ({
      ...item,
      most: rivals.reduce((left, rival) => left - unitsIn(rival, item), item.most),
    }))
    .filter(({ most }) => most > 0);
}

/** What the shopper's click chose. Without `choices`, it is all of the `item` that the form names, or else everything. */
export function chooseItems(
  offered: RequestItem[],
  choices: ItemChoice[] | undefined,
  named = ALL_ITEMS,
): RequestItem[] | { message: string } {
  const wanted =
    choices?.filter(({ quantity }) => quantity > 0) ??
    offered.flatMap(({ id, title, most }) =>
      named === ALL_ITEMS || named === title ? { id, quantity: most } : [],
    );
  const chosen: RequestItem[] = [];
  for (const { id, quantity } of new Map(wanted.map((choice) => [choice.id, choice])).values()) {
    const item = offered.find((each) => each.id === id);
    if (!item) return { message: "所选的商品现在不能申请，请重新发起。" };
    if (quantity > item.most) return { message: `「${item.title}」最多可以申请 ${item.most} 件。` };
    chosen.push({ ...item, quantity });
  }
  return chosen[0] ? chosen : { message: "请选择商品。" };
}

/** 甲 ×1、乙 ×2, or nothing for a request about the whole order. */
export function goodsOf(request: OrderRequest): string | undefined {
  const { lines, values, items } = request;
  if (!rulesOf(request).byItem) return undefined;
  const chosen = lines?.flatMap(({ title, quantity }) => (quantity > 0 ? `${title} ×${quantity}` : []));
  return (
    (chosen ?? (values?.item && values.item !== ALL_ITEMS ? [values.item] : items)).join("、") || undefined
  );
}
