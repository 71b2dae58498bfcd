// Everything that a reply may rest on, read once, so that checking a sentence never touches the database.

import { LRUCache } from "lru-cache";
import type { Segmenter } from "@/db/connection/database";
import type { BasketLine } from "@/db/schema/chat/conversation-state";
import type { Knowledge, Product, Promotion } from "@/db/schema/shop/records";
import { verdictsReader } from "@/db/shop/fit";
import { findVariants } from "@/db/shop/product-lookups";
import { findProducts, listCategories } from "@/db/shop/products";
import { tally } from "@/db/shop/search/learned";
import { formatDate } from "@/lib/config/time-zone";
import type { FitVerdict, OrderCard } from "@/lib/protocol/parts";
import { passagesOf } from "@/lib/shop/catalog/passages";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import { productKnowledge, shopKnowledge } from "@/lib/shop/knowledge/entries";
import { passagesIn } from "@/lib/shop/knowledge/passages";
import { pricingOf } from "@/lib/shop/promotions/pricing";
import { describePromotion, ruleOf, savingsIn } from "@/lib/shop/promotions/wording";
import { styleOf } from "@/lib/shop/search/spread";
import type { DeviceMatch, Shop } from "@/lib/shop/shop";
import { type Figure, figuresIn } from "./figures";
import { LINK, plainText } from "./plain-text";

/** What only a tool can really do. */
export type Deed = "handoff" | "proposal" | "memory";

/** One line of a record, a policy or an order, in plain form. */
export interface Fact {
  text: string;
  figures: Figure[];
  /** It describes a running promotion. */
  isOffer?: boolean;
}

/** One listing. Variants, and listings with one title, are of one `family`. */
export interface Item {
  sku: string;
  family: string;
  /** Its title and variant, in plain form. */
  name: string;
  category: string;
  /** The words of its variant. */
  labels: string[];
  /** In yuan: today's, then any list price and any that the shopper paid. */
  prices: number[];
  /** In yuan: its 到手价, which is today's price when no promotion lowers it. */
  payable: number;
  /** The running promotions that cover it. */
  promotions: Promotion[];
  onSale: boolean;
  inStock: boolean;
  stock: number | null;
  links: string[];
  verdictFor(device: string): FitVerdict;
  /** The fit table rules it out for some device. */
  particular: boolean;
  /** Its record and knowledge. Anyone may have written a record, so they are no evidence for a selling price or a link. */
  facts: Fact[];
}

export interface Evidence {
  items: Item[];
  /** The last row of cards, which 第二款 counts along; and what a reply is about until it names something. */
  shown: Item[];
  atHand: Item[];
  /** The knowledge that holds today for the whole shop, and the owner's settings. */
  rules: Fact[];
  promotions: Promotion[];
  orders: OrderCard[];
  /** Their filed requests in words, each with its state and the shop's note. */
  requests: string[];
  /** The shopper's orders line by line, and what code has worked out. */
  records: Fact[];
  /** What the shopper typed, newest last. */
  typed: Fact[];
  /** The reply before this one, which may be reckoned from. It is no evidence for a price, which may have changed. */
  lastReply: Fact;
  device?: string;
  devicesIn(text: string): DeviceMatch[];
  /** The kinds, categories and brands that the shop sells, which its outline tells the model. */
  kinds: string;
  segmenter: Segmenter;
  deeds: Deed[];
  bannedWords: string[];
  /** YYYY-MM-DD on the shop's calendar. */
  today: string;
}

export interface EvidenceSources {
  /** Every product that this conversation's look-ups gave. */
  skus: string[];
  shown?: string[];
  /** The goods last quoted. */
  basket?: BasketLine[];
  /** The products of this turn's look-ups. */
  atHand?: string[];
  device?: string;
  orders: OrderCard[];
  requests?: string[];
  /** What else code has worked out and told the model: a kit's total, the last day for a return. */
  notes: string[];
  shopperTexts: string[];
  lastReply?: string;
  deeds: Deed[];
}

export function factOf(written: string): Fact {
  const text = plainText(written);
  return { text, figures: figuresIn(text) };
}

function factsOf(product: Product, { settings }: Shop): Fact[] {
  const { title, variant, category, provides, requires, saleStartsAt, saleEndsAt } = product;
  const days = [saleStartsAt ?? [], saleEndsAt ?? []]
    .flat()
    .map((time) => formatDate(time, settings.timeZone));
  const lines = passagesOf(product).map(({ heading, text }) => `${heading}:${text}`);
  return [title, variant ?? "", category ?? "", ...provides, ...requires, ...days, ...lines].map(factOf);
}

function orderLines(order: OrderCard): string[] {
  const { items, paidCents, timeline, expectedDelivery, updatedAt } = order;
  return [
    [
      order.orderNo,
      order.status,
      order.carrier,
      order.trackingNo,
      order.phone,
      order.address,
      updatedAt,
    ].join(" | "),
    `预计送达 ${expectedDelivery ?? ""}`,
    order.afterSales ?? "",
    paidCents === null ? "" : `实付 ¥${paidCents / 100}`,
    ...items.map(({ title, quantity, priceCents }) => `${title} | ${quantity} | ¥${(priceCents ?? 0) / 100}`),
    ...timeline.map(({ time, text }) => `${time} | ${text}`),
  ];
}

const entryFacts = new WeakMap<Knowledge, Fact[]>();

function factsIn(entry: Knowledge): Fact[] {
  const facts =
    entryFacts.get(entry) ??
    passagesIn(entry.content).map(({ section, text }) =>
      factOf(`${`${entry.title} ${section}`.trim()}:${text}`),
    );
  entryFacts.set(entry, facts);
  return facts;
}

async function rulesOf(shop: Shop): Promise<Fact[]> {
  const { db, settings } = shop;
  const { contact, returnAddress, publicUrl, origins, name, returnWindowDays, priceProtectionDays } =
    settings;
  const own = [
    [name, contact, returnAddress, publicUrl, ...origins].join(" | "),
    ...(returnWindowDays ? [`签收次日起${returnWindowDays}天内可以申请退换货`] : []),
    ...(priceProtectionDays ? [`下单次日起${priceProtectionDays}天内可以申请价保`] : []),
  ];
  const entries = await shopKnowledge(shop);
  const dated = entries.flatMap(({ title, startsAt, endsAt }) => (startsAt || endsAt ? title : []));
  return db.learned(`check:rules:${own}:${dated}`, async () => [
    ...own.map(factOf),
    ...entries.flatMap(factsIn),
  ]);
}

export async function gatherEvidence(shop: Shop, sources: EvidenceSources): Promise<Evidence> {
  const { db, settings } = shop;
  const { orders, notes, shown = sources.skus, device, deeds } = sources;
  const requests = [
    ...(sources.requests ?? []),
    ...orders.flatMap((order) =>
      order.requests.map(({ title, goods, status, note }) => [title, goods, status, note].join(" ")),
    ),
  ];
  const bought = orders.flatMap(({ items }) => items);
  const skus = [...shown, ...sources.skus, ...bought.flatMap(({ sku }) => sku ?? [])];
  const found = await findProducts(db, [...new Set(skus)]);
  const variants = await findVariants(
    db,
    found.flatMap(({ styleCode }) => styleCode ?? []),
  );
  const products = [...new Map([...found, ...variants].map((product) => [product.sku, product])).values()];
  const read = await db.cached("check:facts", async () => new LRUCache<string, Fact[]>({ max: 500 }));
  const verdictsOf = await verdictsReader(
    db,
    products.map(({ sku }) => sku),
  );

  const written = await Promise.all(products.map((product) => productKnowledge(shop, product)));

  const { running, offerOf, dealFor } = await pricingOf(shop);
  const offers = await db.cached(
    `check:offers:${settings.timeZone}:${running.map(({ name }) => name)}`,
    async () =>
      Promise.all(
        running.map(async (promotion) => ({
          ...factOf(`优惠活动 ${await describePromotion(shop, promotion)}，${ruleOf(promotion)}`),
          isOffer: true,
        })),
      ),
  );
  const purchases = (sources.basket ?? []).flatMap(({ sku, quantity }) =>
    products.flatMap((product) => (product.sku === sku ? { product, quantity } : [])),
  );
  const deal = purchases[0] && dealFor(purchases);
  const quoted = deal ? [`合计 ¥${deal.totalCents / 100}`, ...savingsIn(deal)] : [];
  const items = products.map((product, at): Item => {
    const knowledge = written[at]?.flatMap(factsIn) ?? [];
    const { sku, title, variant, listed, stock, url, imageUrl, universal } = product;
    const { priceCents, listPriceCents, finalPriceCents, inStock } = offerOf(product);
    const paid = bought.flatMap((item) => (item.sku === sku ? (item.priceCents ?? []) : []));
    const verdicts = verdictsOf(sku);
    const facts = read.get(sku) ?? factsOf(product, shop);
    read.set(sku, facts);
    return {
      sku,
      family: styleOf(products.find((other) => other.title === title) ?? product),
      name: `${facts[0]?.text}|${facts[1]?.text}`,
      category: facts[2]?.text ?? "",
      labels:
        plainText(variant ?? "").match(/\p{Script=Han}{2,}|[a-z]*\p{Script=Han}|\d[\d.]*[a-z]+/gu) ?? [],
      prices: [priceCents, listPriceCents ?? [], paid].flat().map((cents) => cents / 100),
      payable: (finalPriceCents ?? priceCents) / 100,
      promotions: running.filter(({ covers }) => covers(product)),
      onSale: listPriceCents !== undefined,
      inStock: inStock && listed,
      stock,
      links: [
        ...[url, imageUrl].flatMap((link) => (link ? plainText(link) : [])),
        ...knowledge.flatMap(({ text }) => text.match(LINK) ?? []),
      ],
      particular: [...verdicts.values()].some(({ verdict }) => verdict === "no"),
      verdictFor: (name) => verdicts.get(name)?.verdict ?? (universal ? "fits" : "unknown"),
      facts: [
        ...facts,
        ...knowledge,
        ...[...verdicts.values()].flatMap(({ note, device: name }) =>
          note && name === device ? factOf(note) : [],
        ),
      ],
    };
  });
  const itemsOf = (some: string[]): Item[] => some.flatMap((sku) => items.filter((item) => item.sku === sku));
  return {
    items,
    shown: itemsOf(shown),
    atHand: sources.atHand?.[0] ? itemsOf(sources.atHand) : items,
    rules: [...(await rulesOf(shop)), ...offers],
    promotions: running,
    orders,
    requests,
    records: [...orders.flatMap(orderLines), ...requests, ...notes, ...quoted].map(factOf),
    typed: sources.shopperTexts.map(factOf),
    lastReply: factOf(sources.lastReply ?? ""),
    device,
    devicesIn: await deviceMatcher(shop),
    kinds: await db.learned("check:kinds", async () =>
      plainText(
        [await listCategories(db), await tally(db, "kinds"), await tally(db, "brands")]
          .flat()
          .map(({ name }) => name)
          .join(),
      ),
    ),
    segmenter: db.segmenter,
    deeds,
    bannedWords: settings.bannedWords.map(plainText),
    today: formatDate(shop.now(), settings.timeZone),
  };
}
