// Clauses about an order, a request or the price.

import type { DataPart, RequestKind } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { isAnswer, searchKnowledge } from "@/lib/shop/knowledge/search-knowledge";
import { isBuiltIn } from "@/lib/shop/requests/kinds";
import { askForOrder, requestButton, withoutRefusedRequests } from "../tools/get-order";
import { searchPoliciesTool, showKnowledge, sourcesPart } from "../tools/search-policies";
import { type Finding, remark, TO_A_PERSON } from "../tools/tool";
import type { Clause, Deciding } from "./clauses";
import { isRequest } from "./purposes";

/** How alike a clause must be: with an order at hand, with nothing, among products, and when it also asks for goods. */
const SURE = { atHand: 0.3, usual: 0.42, browsing: 0.5, wishing: 0.6, offered: 0.15 };
/** Under this score of the gist, a message does not speak of a discount. */
const UNLIKE = 0.2;
const NO_ORDERS = remark("我这里查不到订单，请转人工，由店里的客服为您处理。", { buttons: [TO_A_PERSON] });

/** The best passage or, where several products are asked about, each one's. */
export async function giveKnowledge(
  { ledger, context }: Deciding,
  { text, knowledge }: Clause,
  more?: Partial<Finding>,
): Promise<void> {
  const several = knowledge.some(({ product }) => product !== knowledge[0]?.product);
  for (const excerpts of several ? knowledge.map((one) => [one]) : [knowledge]) {
    const [first] = excerpts;
    const given = ledger.findings.flatMap((finding) => finding.excerpts?.[0] ?? []);
    const { shop, state } = context;
    // A product that the shopper is not looking at yet comes with its card.
    const sku = first?.product?.sku;
    const onScreen = [
      state.pageSku,
      state.focus,
      ...ledger.rows().flatMap(({ products }) => products.map((card) => card.sku)),
    ];
    const products =
      sku && !onScreen.includes(sku) && !state.orderNo ? await cardsFor(shop, [sku], state.device) : [];
    // One part names the sources of all of a reply's answers.
    const parts: DataPart[] = first ? [sourcesPart(given[0] ? [...given, first] : excerpts)] : [];
    if (products[0]) parts.push({ type: "data-products", data: { products } });
    const run = async (): Promise<Finding> => ({ ...showKnowledge(excerpts), parts, ...more });
    await ledger.run({ tool: searchPoliciesTool, input: { query: text }, run }, "code");
  }
}

/** 我要退货 gets the form, and 可以退货吗 the rule, unless an order is at hand. */
async function request(
  deciding: Deciding,
  clause: Clause,
  kind: RequestKind,
  atHand: boolean,
): Promise<void> {
  const { ledger, can, run } = deciding;
  const asksRule = !atHand && clause.asks && !/我|[这那]单/.test(clause.text) && clause.knowledge[0];
  if (asksRule || (clause.knowledge[0] && !can("propose_order_change")))
    await giveKnowledge(deciding, clause, { buttons: [requestButton(kind)] });
  if (asksRule || ledger.findings.some(({ action }) => action === "proposal")) return;
  const done =
    (await run({ tool: "propose_order_change", input: { kind } })) ??
    (await run({ tool: "get_order", input: {} }));
  if (!done) ledger.accept(NO_ORDERS);
}

async function orderStatus(deciding: Deciding, clause: Clause, atHand: boolean): Promise<void> {
  const { context, order, ledger, can, run } = deciding;
  if (ledger.findings.some(({ happened }) => happened?.type.startsWith("order"))) return;
  if (/另一?|其他|别的/.test(clause.text) && !order.orderNo && can("get_order")) {
    ledger.record({ type: "order-asked" });
    if (!context.turn.shopper.customerId) return ledger.accept(askForOrder());
  }
  // 明天能到吗 is asked before buying too.
  if (!atHand && clause.knowledge[0] && !(can("get_order") && /我|单|还没/.test(clause.text)))
    await giveKnowledge(deciding, clause);
  else if (!(await run({ tool: "get_order", input: {} }))) ledger.accept(NO_ORDERS);
}

/** Answers a clause if it is one of these, and says whether it was. */
export async function serve(deciding: Deciding, clause: Clause): Promise<boolean> {
  const { shop, state, order, wishes, clauses, ledger, can } = deciding;
  const atHand = !!(order.orderNo ?? order.phoneLast4) || (!!state.orderNo && state.topic === "service");
  // With an order open, a question about returns is about returning it.
  const near =
    atHand && clause.purpose === "rules" && !/谁|多久|几天|运费/.test(clause.text) && clause.likenesses[1];
  const { purpose, score } =
    near && (isRequest(near.purpose) || near.purpose === "order") && near.score > SURE.atHand ? near : clause;
  const browsing = (state.shown?.[0] ?? state.pageSku) && state.topic !== "service";
  if (
    score <
    SURE[
      atHand
        ? "atHand"
        : clause.wishes && (purpose !== "haggle" || clause.terms.some(({ kind }) => kind))
          ? "wishing"
          : browsing
            ? "browsing"
            : "usual"
    ]
  )
    return false;

  // 什么价 is much like 还个价, and the whole message tells them apart.
  const { subject, scoreOf } = deciding.found.sense.gist;
  const asksPrice =
    subject === "about" && !clause.terms.some(({ amount }) => amount) && scoreOf("discount") < UNLIKE;
  if (isRequest(purpose)) await request(deciding, clause, purpose, atHand);
  else if (purpose === "order" || purpose === "progress") await orderStatus(deciding, clause, atHand);
  else if (
    purpose === "broken" &&
    !clauses.some((other) => isRequest(other.purpose) && other.score >= SURE.usual)
  ) {
    if (clause.knowledge[0]) await giveKnowledge(deciding, clause);
    const repairs = clause.likenesses.filter(
      (each) => isRequest(each.purpose) && !isBuiltIn(each.purpose) && each.score >= SURE.offered,
    );
    const kinds = ["exchange", "return", ...repairs.slice(0, 1).map((each) => each.purpose)];
    const requests = await withoutRefusedRequests(
      deciding.context,
      kinds.map((kind) => requestButton(kind)),
    );
    const buttons = [...requests, TO_A_PERSON];
    const ways = requests[0] && can("propose_order_change") ? "点下面的按钮申请售后，也可以" : "";
    ledger.accept(
      remark(`很抱歉给您添麻烦了。您可以${ways}转人工说明情况。`, {
        buttons,
        happened: { type: "rule-given" },
      }),
    );
  } else if (purpose === "haggle" && !asksPrice && !wishes.some(({ query }) => query.onSale)) {
    const knowledge = can("search_policies")
      ? (await searchKnowledge(shop, `${clause.text} 优惠 便宜`)).filter(isAnswer)
      : [];
    if (knowledge[0]) await giveKnowledge(deciding, { ...clause, knowledge });
    else ledger.accept(remark("商品价格以页面标价为准，我不能改价，也不能额外给优惠。"));
  } else return purpose === "broken";
  return true;
}
