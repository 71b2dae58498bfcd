// Messages that go on with the shopper's own orders and requests. What is known of those says more than the words do.

import { listVisitorRequests } from "@/db/chat/requests";
import { asksAnything } from "@/lib/shop/language/words";
import { ownOrderCards } from "@/lib/shop/orders/look-up-order";
import { itemsNamed } from "@/lib/shop/orders/named-items";
import { takesParcel } from "@/lib/shop/requests/cards";
import { ownRequests } from "@/lib/shop/requests/follow-up";
import { isBuiltIn, rulesOf } from "@/lib/shop/requests/kinds";
import { prefillValues } from "@/lib/shop/requests/prefill";
import { isRefused } from "@/lib/shop/requests/propose";
import { parcelIn } from "../tools/get-requests";
import { ALIKE, type Deciding, PLAINLY, says } from "./clauses";
import { isOnlyTrouble, wantsGoods } from "./literal-reading";
import { isRequest, type Likeness } from "./purposes";

/** How alike a clause must be to a request, when the shopper's own order is plainly meant. */
const OF_OWN_ORDER = 0.25;

const WILLS = /(?<![不没]|[只需主])[要想]|帮[我忙]|给我|麻烦/;
const BOUGHT = /买[错小大重多]了|拍错|收到|到手|[这那]单/;

/** Each purpose at the most that any clause has of it, likeliest first. */
function likeliest({ clauses }: Pick<Deciding, "clauses">): Likeness[] {
  const all = clauses.flatMap(({ likenesses }) => likenesses).sort((a, b) => b.score - a.score);
  return all.filter((each, at) => all.findIndex(({ purpose }) => purpose === each.purpose) === at);
}

/** How a filed request is going, its withdrawal, or its parcel. */
async function askAfterRequest(deciding: Deciding): Promise<boolean> {
  const { shop, context, state, text, run } = deciding;
  const filed = await ownRequests(shop, context.turn.shopper);
  if (!filed[0]) return false;
  const purposes = likeliest(deciding).filter(({ score }) => score >= OF_OWN_ORDER);
  const has = (purpose: string): boolean => purposes.slice(0, 3).some((each) => each.purpose === purpose);
  const isAnother =
    purposes[0] &&
    isRequest(purposes[0].purpose) &&
    purposes[0].score >= ALIKE &&
    !filed.some(({ kind }) => kind === purposes[0]?.purpose);
  const wondering =
    asksAnything(text) &&
    /了|还没|结果|进[度展]/.test(text) &&
    !isAnother &&
    (state.topic === "service" || filed.some(({ kind }) => has(kind)));
  const sent = filed.some(takesParcel) && parcelIn(context.turn.message.text, filed) && !/订单/.test(text);
  return (
    !!(says(deciding, "progress") || /撤[回销了掉]/.test(text) || wondering || sent) &&
    !!(await run({ tool: "get_requests", input: {} }))
  );
}

/** A form is on the screen, and the message has something for one of its fields or names its goods. */
async function fillForm(deciding: Deciding): Promise<boolean> {
  const { shop, context, state, run } = deciding;
  const kind = state.awaiting?.answer === "confirmation" && state.awaiting.request;
  const proposal = (kind ? await listVisitorRequests(shop.db, context.turn.shopper.visitorId) : []).findLast(
    (each) => each.state === "proposed" && each.kind === kind && each.orderNo === state.orderNo,
  );
  const [top] = likeliest(deciding);
  if (!proposal || (top && isRequest(top.purpose) && top.purpose !== kind && top.score >= ALIKE))
    return false;
  const { text } = context.turn.message;
  const shaped = rulesOf(proposal).fields.filter(
    ({ type, name }) => type !== "textarea" || name === "address",
  );
  const tells =
    Object.keys(prefillValues(shop, shaped, { texts: [text] }))[0] ||
    itemsNamed(shop, proposal.lines ?? [], text)[0];
  return (
    !!tells &&
    !asksAnything(deciding.text) &&
    !!(await run({ tool: "propose_order_change", input: { kind } }))
  );
}

/** The requests that the message may be, likeliest first. `named`: it names goods of the order, so less else is needed. */
function requestsMeant(deciding: Deciding, named: boolean): { kinds: string[]; keyed: string[] } {
  const { text, clauses, device } = deciding;
  // A question that the shop has an answer to is about the rule.
  const demanding = clauses.filter(
    ({ asks, knowledge, purpose }) =>
      !asks || (named && !knowledge[0] && !/^(?:rules|about|fit)$/.test(purpose)),
  );
  const purposes = likeliest({ clauses: demanding });
  const bought = BOUGHT.test(text);
  const isKeyed = ({ purpose, score }: Likeness): boolean =>
    demanding.some(({ likenesses, text: words }) => {
      if (!likenesses.some((each) => each.purpose === purpose && each.keyed)) return false;
      if (!isBuiltIn(purpose)) return !device && (named || score >= OF_OWN_ORDER);
      // 想换个甲 is shopping, unless something was bought.
      return named || (WILLS.test(words) && !asksAnything(text) && (purpose !== "exchange" || bought));
    });
  const keyed = purposes.filter(isKeyed).map(({ purpose }) => purpose);
  const [best] = purposes.filter(({ purpose }) => !named || !/^(?:find|about|agree|greeting)$/.test(purpose));
  const alike =
    best && isRequest(best.purpose) && best.score >= (named ? ALIKE : PLAINLY) ? [best.purpose] : [];
  const givesUp = named && /不想?[要买]了|少[要买]/.test(text) ? ["cancel", "return"] : [];
  const kinds = [...new Set([...alike, ...keyed, ...givesUp])];
  return { kinds: kinds.includes("return") ? [...kinds, "cancel"] : kinds, keyed };
}

/** The message names goods of the shopper's own orders, or they have only one, and it is somewhat like a request. */
async function requestOnOwnOrder(deciding: Deciding): Promise<boolean> {
  const { shop, context, state, text, run } = deciding;
  const { shopper, message } = context.turn;
  const orders = await ownOrderCards(shop, shopper);
  const goods = orders.flatMap(({ orderNo, items }) => items.map(({ title }) => ({ orderNo, title })));
  const named = [...new Set(itemsNamed(shop, goods, message.text).map(({ orderNo }) => orderNo))];
  if (state.awaiting?.answer === "order" && state.awaiting.request && named.length === 1)
    return !!(await run({
      tool: "propose_order_change",
      input: { ...state.awaiting.draft, kind: state.awaiting.request, orderNo: named[0] },
    }));

  const isShopping = state.pageSku || (state.topic && state.topic !== "service");
  const [orderNo, another] = deciding.order.orderNo
    ? orders.flatMap((order) => (order.orderNo === state.orderNo ? order.orderNo : []))
    : named[0]
      ? named
      : isShopping
        ? []
        : orders.map((order) => order.orderNo);
  // A second matter needs the reading clause by clause.
  if (
    deciding.clauses.some(
      ({ purpose, score, asks, wishes }) => asks && wishes && purpose === "find" && score >= ALIKE,
    )
  )
    return false;
  const { kinds, keyed } = requestsMeant(deciding, !!named[0]);

  // With no one order in sight, only a plain demand is taken up here.
  if (!orderNo || another) {
    const [kind] = keyed;
    return (
      !!kind &&
      (BOUGHT.test(text) || (!isShopping && !wantsGoods(deciding) && !isOnlyTrouble(deciding))) &&
      !asksAnything(text) &&
      !!(await run({ tool: "propose_order_change", input: { kind } }))
    );
  }
  const refused = await Promise.all(kinds.map((kind) => isRefused(shop, shopper, { orderNo, kind })));
  // What the order allows tells likely readings apart: 不要了 is a cancellation before shipping, and a return after it.
  const isFirm = keyed[0] && keyed[0] !== "return";
  const allowed = kinds.find(
    (each, at) => !refused[at] && (!keyed[0] || each === "cancel" || keyed.includes(each)),
  );
  const isReceived = orders.some(
    (order) => order.orderNo === orderNo && /delivered|completed/.test(order.state),
  );
  const refusal = kinds[0] === "cancel" && isReceived ? "return" : kinds[0];
  const kind = isFirm || text.includes("取消") ? kinds[0] : (allowed ?? refusal);
  return !!kind && !!(await run({ tool: "propose_order_change", input: { kind, orderNo } }));
}

/** Answers the message if it is one of these, and says whether it was. */
export async function followUp(deciding: Deciding): Promise<boolean> {
  if (
    !deciding.can("propose_order_change") ||
    (says(deciding, "person", 0.5) && /人工|客服|真人|老板|店长|投诉/.test(deciding.text)) ||
    deciding.ledger.findings.some(({ action }) => action)
  )
    return false;
  return (await askAfterRequest(deciding)) || (await fillForm(deciding)) || requestOnOwnOrder(deciding);
}
