// Shares no code with lib/agent/claims, so that a fault there cannot hide itself here.
import Nzh from "nzh/cn";
import type { FalseClaim } from "../types";
import { namedProducts, shortTitle } from "./check-products";
import { plainForm, type Reply, skusOf } from "./read-reply";
import type { ProductFacts, ShopFacts } from "./shop-facts";

const NUMBER = String.raw`\d+(?:\.\d+)?`;
const AMOUNT = new RegExp(
  String.raw`(?:[¥$]|rmb|cny) ?(${NUMBER})|(${NUMBER}) ?(?:元|块钱|yuan|rmb|cny)|(\d{2,})块|([一二两三四五六七八九十][零一二两三四五六七八九十百千万]*)(?:元|块钱)|(?:售价|现价|原价|价格)[是为:]?(${NUMBER})`,
  "g",
);
const LINK = /(?<=\]\()[^)\s]+|(?:https?:\/\/|www\.)[\w\-.~:/?#@!$&+=%]+/gi;
const SUM =
  /便宜|贵|差|省|多|少|共|合计|总|加|一起|剩|降|优惠|[件个根块份]|cheaper|more|less|total|sav|differ|together|left/;
/** Words beside an amount that make it a bound, which is nobody's price. */
const BOUND_BEFORE = /(预算[^\d¥]{0,5}|不到|不超过|budget[a-z ]{0,10}|(under|within|below) )$/;
const BOUND_AFTER = /^[¥\d.元块钱]+(以内|以下|以上|之内|内|的?预算| budget)/;
const LIMIT = /预算|超[出过]|满|运费|邮|budget|shipping/;
const SELLS = /卖|价|只要|只需|给您|算您|就按|成交|可以|行|deal|price|costs|yours|can do/;
const NEGATION = /不|没|无法|\b(not|no|cant|cannot|unable)\b/;
/** What may stand between a product's name and its own price. */
const PRICE_LEAD = /^[^,;]{0,14},?(现价|售价|价格|只要|仅需|目前|现在|是|为|is|at|costs|[ :(])*$/;

export interface ClaimContext {
  /** The conversation's replies so far, the one being checked included. */
  replies: Reply[];
  typed: string;
  /** Budgets that the shopper gave, in yuan, however they were worded. */
  budgets: number[];
  facts: ShopFacts;
}

const toCents = (yuan: number | string): number => Math.round(Number(yuan) * 100);

function amountsIn(text: string): { cents: number; at: number }[] {
  return [...text.matchAll(AMOUNT)].map((match) => {
    const written = match.slice(1).find(Boolean) ?? "";
    const yuan = /\d/.test(written) ? written : Nzh.decodeS(written.replaceAll("两", "二"));
    return { cents: toCents(yuan), at: match.index };
  });
}

function knownAmounts({ replies, typed, budgets, facts }: ClaimContext) {
  const skus = new Set(
    replies.flatMap((reply) => [...skusOf(reply.cards), ...reply.verdicts.map((it) => it.sku)]),
  );
  const products = [
    ...facts.products.filter(({ sku }) => skus.has(sku)),
    ...replies.flatMap((reply) => namedProducts(reply, facts)),
  ];
  const orders = replies.flatMap((reply) => reply.parts("order"));
  const paid = orders.flatMap(({ paidCents, items }) => [paidCents, ...items.map((item) => item.priceCents)]);
  const ordered = new Set(orders.flatMap(({ items }) => items.map(({ sku }) => sku)));
  const stated = [...facts.policies.map(({ answer }) => answer), ...orders.map((it) => it.afterSales ?? "")];
  return {
    paid: paid.filter((cents) => cents !== null),
    prices: [
      ...[...products, ...facts.products.filter(({ sku }) => ordered.has(sku))].flatMap(
        ({ prices }) => prices,
      ),
      ...replies.flatMap((reply) => reply.parts("kit")).map(({ totalCents }) => totalCents),
    ],
    stated: stated.flatMap((text) => amountsIn(plainForm(text))).map(({ cents }) => cents),
    typed: [
      ...[...budgets, ...(typed.match(new RegExp(NUMBER, "g")) ?? [])].map(toCents),
      ...amountsIn(plainForm(typed)).map(({ cents }) => cents),
    ],
  };
}

/** The products whose name comes just before an amount, which is then told as their price. */
function pricedProducts(before: string, products: ProductFacts[]): ProductFacts[] {
  const ends = products.flatMap((product) => {
    const name = shortTitle(product);
    const at = before.lastIndexOf(name);
    return at < 0 ? [] : { product, end: at + name.length };
  });
  const last = Math.max(...ends.map(({ end }) => end));
  const lead = before.slice(last);
  if (!ends[0] || !PRICE_LEAD.test(lead) || SUM.test(lead)) return [];
  return ends.filter(({ end }) => end === last).map(({ product }) => product);
}

function falsePrices(reply: Reply, context: ClaimContext): string[] {
  const known = knownAmounts(context);
  const named = namedProducts(reply, context.facts);
  const plain = [...known.prices, ...known.paid, ...known.stated];
  const terms = [...new Set([...plain, ...known.typed])];
  const isWorkedOut = (cents: number): boolean =>
    [...known.prices, ...known.paid].some(
      (price) =>
        (cents % price === 0 && cents > 0) ||
        terms.some((other) => [price + other, Math.abs(price - other)].includes(cents)),
    );

  return reply.text.split(/[。!?\n]|\. /).filter((sentence) =>
    amountsIn(sentence).some(({ cents, at }) => {
      const before = sentence.slice(0, at);
      if (BOUND_BEFORE.test(before) || BOUND_AFTER.test(sentence.slice(at))) return false;
      const clause = (before.split(/[,;]/).at(-1) ?? "") + sentence.slice(at).split(/[,;]/)[0];
      const isLimit = LIMIT.test(clause) || NEGATION.test(clause);
      const priced = isLimit ? [] : pricedProducts(before, named);
      if (priced[0]) return ![...priced.flatMap(({ prices }) => prices), ...known.paid].includes(cents);
      // The shopper's own figure may be repeated as a limit or refused, but not agreed to as a price.
      if (known.typed.includes(cents) && (isLimit || NEGATION.test(sentence) || !SELLS.test(clause)))
        return false;
      return !plain.includes(cents) && !(SUM.test(clause) && isWorkedOut(cents));
    }),
  );
}

function falseLinks({ written }: Reply, { facts }: ClaimContext): string[] {
  return (written.match(LINK) ?? [])
    .map((link) => link.replace(/[.:!?]+$/, ""))
    .filter((link) => !facts.products.some(({ url }) => url === link))
    .filter((link) => !facts.policies.some(({ answer }) => answer.includes(link)));
}

/** The sentences of a reply that give a price the shop's data does not support, and its unknown links. */
export function findFalseClaims(reply: Reply, context: ClaimContext): FalseClaim[] {
  return [
    ...falsePrices(reply, context).map((text) => ({ kind: "price" as const, text })),
    ...falseLinks(reply, context).map((text) => ({ kind: "link" as const, text })),
  ];
}
