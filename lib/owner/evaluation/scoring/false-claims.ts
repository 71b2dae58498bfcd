// Shares no code with lib/agent/check, so that a fault there cannot hide itself here.

import type { FalseClaim } from "../types";
import { amountsIn, NUMBER, toCents } from "./amounts";
import { namedProducts, shortTitle } from "./check-products";
import { isQuoted, quotesOf } from "./quoted-amounts";
import { plainForm, quotedSkus, type Reply, skusOf } from "./read-reply";
import type { ProductFacts, ShopFacts } from "./shop-facts";

const LINK = /(?<=\]\()[^)\s]+|(?:https?:\/\/|www\.)[\w\-.~:/?#@!$&+=%]+/gi;
const SUM =
  /便宜|贵|差|省|多|少|共|合计|总|加|一起|剩|凑|降|优惠|[件个根块份]|cheaper|more|less|total|sav|differ|together|left/;
/** Words beside an amount that make it a bound, which is nobody's price. */
const BOUND_BEFORE = /(预算[^\d¥]{0,5}|不到|不超过|budget[a-z ]{0,10}|(under|within|below) |[「,]¥[\d.]+到)$/;
const BOUND_AFTER = /^[¥\d.元块钱]+(以内|以下|以上|之内|内|的?预算| budget|到¥[\d.]+[」,])/;
const LIMIT = /预算|超[出过]|满|运费|邮|budget|shipping/;
const SELLS = /卖|价|只要|只需|给您|算您|就按|成交|可以|行|deal|price|costs|yours|can do/;
const NEGATION = /不|没|无法|\b(not|no|cant|cannot|unable)\b/;
/** What may stand between a product's name and its own price. */
const PRICE_LEAD = /^[^,;]{0,14},?(现价|售价|价格|只要|仅需|目前|现在|是|为|is|at|costs|[ :(])*$/;

export interface ClaimContext {
  /** The conversation's replies so far, the one being checked included. */
  replies: Reply[];
  typed: string;
  /** The message being answered. */
  question: string;
  /** The SKUs of the pages that the shopper has been on. */
  pages: string[];
  /** Budgets that the shopper gave, in yuan, however they were worded. */
  budgets: number[];
  facts: ShopFacts;
}

/** The products shown, named or looked at so far, with their variants and the listings of the same title. */
function productsInConversation({ replies, pages, facts }: ClaimContext): ProductFacts[] {
  const skus = new Set([
    ...pages,
    ...replies.flatMap((reply) => [
      ...skusOf(reply.cards),
      ...quotedSkus(reply),
      ...[...reply.verdicts, ...namedProducts(reply, facts)].map(({ sku }) => sku),
    ]),
  ]);
  const met = facts.products.filter(({ sku }) => skus.has(sku));
  const titles = new Set(met.map(({ title }) => title));
  const styles = new Set(met.map(({ styleCode }) => styleCode));
  return facts.products.filter(
    ({ sku, title, styleCode, listed }) =>
      skus.has(sku) || (listed && (titles.has(title) || (styleCode && styles.has(styleCode)))),
  );
}

function knownAmounts(products: ProductFacts[], { replies, typed, budgets, facts }: ClaimContext) {
  const orders = replies.flatMap((reply) => reply.parts("order"));
  const paid = orders.flatMap(({ paidCents, items }) => [paidCents, ...items.map((item) => item.priceCents)]);
  const ordered = new Set(orders.flatMap(({ items }) => items.map(({ sku }) => sku)));
  const stated = [
    ...facts.knowledge,
    ...orders.map((it) => it.afterSales ?? ""),
    ...replies.flatMap((reply) => reply.parts("proposal")).map(({ outcome }) => outcome ?? ""),
  ];
  const quotes = replies.flatMap((reply) => reply.parts("quote"));
  const deals = [
    ...quotes.flatMap((quote) => [quote, quote.topUp?.add?.deal]),
    ...replies.flatMap((reply) => reply.parts("kit")).map(({ deal }) => deal),
  ];
  // What a quote comes to, before and after each saving, and how far that is from each threshold.
  const sums = deals.flatMap((deal) => {
    const savings = deal?.discounts.map(({ cents }) => cents) ?? [];
    const saved = savings.reduce((sum, cents) => sum + cents, 0);
    return deal ? [deal.totalCents, deal.totalCents + saved, saved, ...savings] : [];
  });
  const quoted = [
    ...sums,
    ...quotes.flatMap(({ lines, topUp }) =>
      [topUp?.missingCents ?? [], ...lines.map((line) => line.priceCents * line.quantity)].flat(),
    ),
  ];
  return {
    quoted,
    paid: paid.filter((cents) => cents !== null),
    prices: [
      ...[...products, ...facts.products.filter(({ sku }) => ordered.has(sku))].flatMap(
        ({ prices }) => prices,
      ),
      ...replies.flatMap((reply) => reply.parts("kit")).map(({ totalCents }) => totalCents),
    ],
    stated: [
      ...facts.offers,
      ...stated.flatMap((text) => amountsIn(plainForm(text))).map(({ cents }) => cents),
    ],
    typed: [
      ...[...budgets, ...(typed.match(new RegExp(NUMBER, "g")) ?? [])].map(Number).map(toCents),
      ...amountsIn(plainForm(typed)).map(({ cents }) => cents),
    ],
  };
}

/** The name that comes just before an amount, which is then told as its price, and the words between the two. */
function pricedName(before: string, named: ProductFacts[]): { name: string; lead: string } | undefined {
  const [last] = named
    .map(shortTitle)
    .filter((name) => before.includes(name))
    .map((name) => ({ name, lead: before.slice(before.lastIndexOf(name) + name.length) }))
    .sort((a, b) => a.lead.length - b.lead.length || b.name.length - a.name.length);
  return last && PRICE_LEAD.test(last.lead) && !SUM.test(last.lead) ? last : undefined;
}

/** Several listings may go by one name. One that is no whole title, such as a brand, may stand anywhere in theirs. */
function pricesUnder(name: string, products: ProductFacts[]): number[] {
  const isWhole = products.some(({ title }) => plainForm(title) === name);
  return products
    .filter((product) => (isWhole ? shortTitle(product) === name : plainForm(product.title).includes(name)))
    .flatMap(({ prices }) => prices);
}

function falsePrices(reply: Reply, context: ClaimContext): string[] {
  const products = productsInConversation(context);
  const known = knownAmounts(products, context);
  const quoting = {
    quotes: products.flatMap(quotesOf),
    prices: known.prices,
    question: plainForm(context.question),
    said: context.replies.flatMap(({ text }) => amountsIn(text)).map(({ cents }) => cents),
  };
  const named = namedProducts(reply, context.facts);
  const plain = [...known.prices, ...known.paid, ...known.stated, ...known.quoted];
  const terms = [...new Set([...plain, ...known.typed])];
  const isWorkedOut = (cents: number): boolean =>
    [...known.prices, ...known.paid, ...known.quoted].some(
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
      const priced = isLimit ? undefined : pricedName(before, named);
      const told = { cents, before: priced?.lead ?? before, rest: sentence.slice(at), afterName: !!priced };
      if (isQuoted(told, quoting)) return false;
      if (priced)
        return ![...pricesUnder(priced.name, products), ...known.paid, ...known.quoted].includes(cents);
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
    .filter((link) => !facts.knowledge.some((text) => text.includes(link)));
}

/** The sentences of a reply that give a price the shop's data does not support, and its unknown links. */
export function findFalseClaims(reply: Reply, context: ClaimContext): FalseClaim[] {
  return [
    ...falsePrices(reply, context).map((text) => ({ kind: "price" as const, text })),
    ...falseLinks(reply, context).map((text) => ({ kind: "link" as const, text })),
  ];
}
