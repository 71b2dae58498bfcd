// What some goods really cost, and what would reach the next promotion (凑单).
import type { Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import { findProductsByIds } from "@/db/shop/product-lookups";
import { findProducts, listCategories } from "@/db/shop/products";
import { selectIds } from "@/db/shop/search/selection";
import type { Deal, Quote, QuoteLine } from "@/lib/protocol/parts";
import { offerOf } from "../catalog/offer";
import { madeForReader } from "../fit/devices";
import { mountKey } from "../kits/mounts";
import { toParts } from "../kits/parts";
import { titleOf } from "../kits/wording";
import { styleOf } from "../search/spread";
import type { Shop } from "../shop";
import { type Running, spentOn } from "./best-deal";
import { type Pricing, type Purchase, pricingOf } from "./pricing";

/** A threshold is near when no more than this share of it is missing; less, for a 每满减 that already gives something. */
const NEAR = { first: 0.35, again: 0.15 };
/** A product that costs more than twice the gap, and this share of the threshold besides, is no way to close it. */
const OVERSHOOT = 0.2;
const MOST_CANDIDATES = 200;
/** How much dearer than the cheapest a product may be for going with the goods. */
const FOR_A_MATCH = 1.5;

export interface Shortfall {
  promotion: Running;
  missingCents: number;
  isNear: boolean;
}

const lineOf = ({ product, quantity }: Purchase, now: number): QuoteLine => ({
  ...offerOf(product, now),
  title: titleOf(product),
  quantity,
});

const gainIn = ({ discounts, perks }: Deal, { name }: Running): number =>
  discounts.find((each) => each.name === name)?.cents ?? Number(perks.some((each) => each.name === name));

/** The promotions on these goods that more money would reach, nearest first. One that a better would shut out is not. */
export function shortfallsOf({ running, linesOf, dealFor }: Pricing, purchases: Purchase[]): Shortfall[] {
  const deal = dealFor(purchases);
  return running
    .flatMap((promotion) => {
      const [spent, step] = [spentOn(promotion, linesOf(purchases)), promotion.thresholdCents ?? 0];
      const missingCents = promotion.type === "every" ? step - (spent % step) : step - spent;
      const sample = purchases.find(({ product }) => promotion.covers(product))?.product;
      if (!sample || !(missingCents > 0)) return [];
      const filler = { product: { ...sample, priceCents: missingCents, salePriceCents: null }, quantity: 1 };
      const isNear = missingCents <= step * NEAR[spent < step ? "first" : "again"];
      return gainIn(dealFor([...purchases, filler]), promotion) > gainIn(deal, promotion)
        ? { promotion, missingCents, isNear }
        : [];
    })
    .sort((a, b) => a.missingCents - b.missingCents);
}

/** Products in stock and in the promotion's scope that close the gap, cheapest first. */
async function closing({ db, now }: Shop, { promotion, missingCents }: Shortfall): Promise<Product[]> {
  const isScoped = !!(promotion.skus[0] ?? promotion.categories[0]);
  const shelves = (await listCategories(db)).map(({ name }) => name);
  const ids = await selectIds(db, null, {
    now: now(),
    minPriceCents: missingCents,
    inStock: true,
    categories: isScoped ? shelves.filter(promotion.coversCategory) : undefined,
    order: { direction: "lowest" },
    limit: MOST_CANDIDATES,
  });
  const most = missingCents * 2 + (promotion.thresholdCents ?? 0) * OVERSHOOT;
  return [...(await findProductsByIds(db, ids)), ...(await findProducts(db, promotion.skus))]
    .map((product) => ({ product, ...offerOf(product, now()) }))
    .filter(
      ({ product, inStock, priceCents }) =>
        product.listed && inStock && priceCents >= missingCents && priceCents <= most,
    )
    .sort((a, b) => a.priceCents - b.priceCents)
    .map(({ product }) => product);
}

/** Those that the shopper can use: they fit the device or need none, and attach to the goods or stand alone. Best first. */
async function fitting(shop: Shop, candidates: Product[], bought: Product[], device?: string) {
  const rows = await listFit(shop.db, { skus: [...candidates, ...bought].map(({ sku }) => sku) });
  const fitsOf = (sku: string): string[] =>
    rows.flatMap((row) => (row.sku === sku && row.verdict === "fits" ? row.device : []));
  // Whoever buys a part that is made for some devices has one of them.
  const devices = device ? [device] : bought.flatMap(({ sku, universal }) => (universal ? [] : fitsOf(sku)));
  const madeFor = device ? await madeForReader(shop, device) : undefined;
  const parts = toParts([...bought, ...candidates], shop.now());
  const mounts = new Set(parts.slice(0, bought.length).flatMap(({ provides }) => [...provides.keys()]));

  const usable = parts.slice(bought.length).flatMap(({ product, priceCents }) => {
    const own = rows.filter(({ sku }) => sku === product.sku);
    const isParticular = !product.universal && !!own[0];
    const fits = isParticular
      ? devices[0] && devices.every((name) => fitsOf(product.sku).includes(name))
      : !own.some((row) => devices.includes(row.device) && row.verdict !== "fits") &&
        madeFor?.(product) !== "others";
    const mount = product.requires.find((needed) => mounts.has(mountKey(needed)));
    const isRival = bought.some(
      (other) =>
        styleOf(other) === styleOf(product) || (product.provides[0] && other.category === product.category),
    );
    if (!fits || isRival || (product.requires[0] && !mount)) return [];
    const reason = mount ? `可装在${mount}上` : isParticular ? `适配 ${devices[0]}` : undefined;
    const isAkin = !!reason || bought.some(({ category }) => category && category === product.category);
    return { product, reason, worth: priceCents / (isAkin ? FOR_A_MATCH : 1) };
  });
  return usable.sort((a, b) => a.worth - b.worth);
}

async function topUpFor(
  shop: Shop,
  pricing: Pricing,
  purchases: Purchase[],
  shortfall: Shortfall,
  device?: string,
): Promise<Quote["topUp"]> {
  const { promotion, missingCents } = shortfall;
  const gain = gainIn(pricing.dealFor(purchases), promotion);
  const bought = purchases.map(({ product }) => product);
  for (const { product, reason } of await fitting(shop, await closing(shop, shortfall), bought, device)) {
    const purchase = { product, quantity: 1 };
    const deal = pricing.dealFor([...purchases, purchase]);
    if (gainIn(deal, promotion) > gain)
      return {
        name: promotion.name,
        missingCents,
        add: { line: lineOf(purchase, shop.now()), reason, deal },
      };
  }
  return { name: promotion.name, missingCents };
}

/** `towards` names the promotions that the shopper wants to reach, however far; otherwise only a near one is offered. */
export async function quoteFor(
  shop: Shop,
  purchases: Purchase[],
  { device, towards }: { device?: string; towards?: string[] } = {},
): Promise<Quote> {
  const pricing = await pricingOf(shop);
  const quote = { lines: purchases.map((each) => lineOf(each, shop.now())), ...pricing.dealFor(purchases) };
  const wanted = shortfallsOf(pricing, purchases).find(
    ({ promotion, isNear }) => towards?.includes(promotion.name) ?? isNear,
  );
  return wanted ? { ...quote, topUp: await topUpFor(shop, pricing, purchases, wanted, device) } : quote;
}
