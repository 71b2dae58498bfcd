// The totals and differences that follow from the products in hand.

import { parseNumber } from "@/lib/shop/language/numerals";
import { matchesOf } from "../plain-text";
import type { Clause, Evidence, KnownProduct, Subject } from "../types";

const COUNT =
  /(?<![第\d.a-z])(\d{1,3}|[两二三四五六七八九十]{1,3})[个件只支套根条台张盒罐包袋瓶份块对双斤饼]|[×x*](\d{1,3})(?!\d)|(?<![\d.])(\d{1,2})[×*]/g;
const MOST_PRODUCTS = 6;

export const pricesOf = ({ variants }: KnownProduct): number[] =>
  variants.map(({ priceCents }) => priceCents);

function countsIn(text: string): number[] {
  const counts = matchesOf(text, COUNT).map(
    (match) => parseNumber(match[1] ?? match[2] ?? match[3] ?? "") ?? 1,
  );
  return [...new Set(counts)].filter((count) => count > 1).slice(-3);
}

function sumsOf(choices: number[][]): number[] {
  return choices.reduce(
    (sums, prices) => [...new Set(sums.flatMap((sum) => prices.map((price) => sum + price)))].slice(0, 2000),
    [0],
  );
}

/** The price of several of one product, for a count that the reply or the shopper gave. */
export function multiples(clause: Clause, evidence: Evidence, products: KnownProduct[]): number[] {
  const said = countsIn(clause.thread.sentence + clause.text);
  const counts = said.length > 0 ? said : countsIn(evidence.shopperText.slice(-60));
  return products
    .flatMap((product) => [...pricesOf(product), ...product.paidCents])
    .flatMap((price) => counts.map((count) => price * count));
}

/** What the products named may come to, with or without a fee from the policies. */
export function totals(clause: Clause, evidence: Evidence, subject: Subject): number[] {
  const { named, sentence, reply } = clause.thread;
  const here = clause.mentions.filter(({ role }) => role !== "hint").map(({ products }) => products);
  const counts = [1, ...countsIn(reply.slice(-120) + clause.text)];
  const options = (products: KnownProduct[]): number[] =>
    products.flatMap(pricesOf).flatMap((price) => counts.map((count) => price * count));
  const pool = (named.length >= 2 ? named : [...new Set([...named, ...evidence.shown])]).slice(
    -MOST_PRODUCTS,
  );
  // The products of this clause; or those named last, however many; or any two.
  const groups =
    here.length >= 2
      ? [
          here,
          [...here, ...pool.filter((product) => !here.flat().includes(product)).map((product) => [product])],
        ]
      : [
          ...pool.slice(0, -1).map((_, from) => pool.slice(from).map((product) => [product])),
          ...(/[三四五六3-6][件样款]/.test(clause.text) || (named.length > 2 && /全套|整套/.test(clause.text))
            ? []
            : pool.flatMap((a, at) => pool.slice(at + 1).map((b) => [[a], [b]]))),
        ];
  const goods = [
    ...groups.flatMap((group) => sumsOf(group.map(options))),
    ...(here.length < 2 ? multiples(clause, evidence, subject.products) : []),
    ...evidence.kits.flatMap(({ totalCents, extras }) =>
      sumsOf([[totalCents], ...extras.slice(0, MOST_PRODUCTS).map(({ priceCents }) => [0, priceCents])]),
    ),
  ];
  const withFee = /运费|邮费/.test(sentence + clause.text);
  const single = withFee || named.length < 2 ? subject.products.flatMap(pricesOf) : [];
  const fees = withFee
    ? evidence.policy.amounts.filter(({ threshold }) => !threshold).map(({ cents }) => cents)
    : [];
  return sumsOf([
    [...goods, ...single],
    [0, ...fees],
  ]);
}

const gaps = (ours: number[], theirs: number[]): number[] => ours.flatMap((a) => theirs.map((b) => a - b));

/** What a sale, or a fall in price since the order, takes off. */
export function reductions(products: KnownProduct[]): number[] {
  return products.flatMap((product) => [
    ...product.variants.map(({ priceCents, listPriceCents = priceCents }) => listPriceCents - priceCents),
    ...gaps(product.paidCents, pricesOf(product)),
  ]);
}

/** How far the subject may be from a rival, a budget or a threshold: positive when the subject costs more. */
export function differences(clause: Clause, evidence: Evidence, subject: Subject): number[] {
  const { named, totals: stated, sentence } = clause.thread;
  const products = [...subject.products, ...subject.others];
  const ours = products.flatMap(pricesOf);
  const rivals = clause.mentions
    .filter(({ role }) => role === "rival")
    .flatMap((mention) => mention.products);
  if (rivals.length > 0) return gaps(ours, rivals.flatMap(pricesOf));
  const words = sentence + clause.text;
  const limits = [
    ...(/预算|剩|余|超/.test(words) ? evidence.shopperCents : []),
    ...(/包邮|运费|满|凑/.test(words) ? evidence.policy.amounts.map(({ cents }) => cents) : []),
  ];
  const spent = [...stated, ...evidence.kits.map((kit) => kit.totalCents)];
  const peers = /预算/.test(clause.text)
    ? []
    : [...products, ...(named.length >= 2 ? named : evidence.products)];
  return [
    ...gaps([...ours, ...spent], limits),
    ...gaps(ours, peers.flatMap(pricesOf)),
    ...reductions(products).map((cents) => -cents),
  ];
}
