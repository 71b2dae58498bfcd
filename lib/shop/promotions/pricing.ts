// The promotions that run now, and what they make of one product or several.
import type { Database } from "@/db/connection/database";
import type { Product, Promotion } from "@/db/schema/shop/records";
import { listDemoSkus } from "@/db/shop/demo-rows";
import { categoryScope } from "@/db/shop/knowledge";
import { listPromotions } from "@/db/shop/promotions";
import type { Selection } from "@/db/shop/search/selection";
import type { Deal, Offer } from "@/lib/protocol/parts";
import { offerOf } from "../catalog/offer";
import { categoryScopes } from "../knowledge/entries";
import type { Shop } from "../shop";
import { bestDeal, ceilingFor, isPerk, type Line, type Running } from "./best-deal";

export interface Purchase {
  product: Product;
  quantity: number;
}

export interface Pricing {
  running: Running[];
  /** What lets a search go by 到手价. Undefined while no promotion takes money off. */
  payableUpTo(maxPriceCents?: number): Selection["payable"];
  /** The product's offer with its 到手价. */
  offerOf(product: Product): Offer;
  linesOf(purchases: Purchase[]): Line[];
  dealFor(purchases: Purchase[]): Deal;
}

/** What one unit really costs. */
export const payableOf = ({ finalPriceCents, priceCents }: Offer): number => finalPriceCents ?? priceCents;

/** The demo's promotions are made up, so they never reach the owner's own goods. */
function withScope(promotion: Promotion, demoSkus: Set<string>): Running {
  const skus = new Set(promotion.skus);
  const scopes = new Set(promotion.categories.map(categoryScope));
  const known = new Map<string | null, boolean>();
  const coversCategory = (category: string | null): boolean => {
    if (scopes.size === 0) return skus.size === 0;
    if (!known.has(category))
      known.set(
        category,
        categoryScopes(category).some((scope) => scopes.has(scope)),
      );
    return !!known.get(category);
  };
  return {
    ...promotion,
    coversCategory,
    covers: ({ sku, category }) =>
      (!promotion.demo || demoSkus.has(sku)) && (skus.has(sku) || coversCategory(category)),
  };
}

async function readPromotions(db: Database): Promise<Running[]> {
  const all = await listPromotions(db);
  const demoSkus = new Set(all.some(({ demo }) => demo) ? await listDemoSkus(db) : []);
  return all
    .filter(({ demo }) => !demo || demoSkus.size > 0)
    .map((promotion) => withScope(promotion, demoSkus));
}

export async function pricingOf({ db, now: clock }: Pick<Shop, "db" | "now">): Promise<Pricing> {
  const now = clock();
  const all = await db.cached("promotions", () => readPromotions(db));
  const running = all.filter(({ startsAt, endsAt }) => (startsAt ?? now) <= now && now <= (endsAt ?? now));
  const lowers = !running.every(isPerk);
  const linesOf: Pricing["linesOf"] = (purchases) =>
    purchases.map(({ product, quantity }) => ({
      goods: product,
      cents: offerOf(product, now).priceCents * quantity,
    }));
  const dealFor: Pricing["dealFor"] = (purchases) => {
    const { applied, totalCents } = bestDeal(running, linesOf(purchases));
    const named = ({ name, code }: Promotion) => ({ name, ...(code && { code }) });
    return {
      discounts: applied.flatMap(({ promotion, cents }) =>
        isPerk(promotion) ? [] : { ...named(promotion), cents },
      ),
      perks: applied.flatMap(({ promotion }) =>
        isPerk(promotion) ? { ...named(promotion), ...(promotion.note && { note: promotion.note }) } : [],
      ),
      totalCents,
    };
  };
  return {
    running,
    linesOf,
    dealFor,
    payableUpTo: (most) =>
      lowers
        ? {
            of: (goods, cents) => bestDeal(running, [{ goods, cents }]).totalCents,
            ceilingCents: most && ceilingFor(running, most),
          }
        : undefined,
    offerOf(product) {
      const offer = offerOf(product, now);
      const deal = lowers ? dealFor([{ product, quantity: 1 }]) : undefined;
      return deal?.discounts[0]
        ? { ...offer, finalPriceCents: deal.totalCents, promotions: deal.discounts.map(({ name }) => name) }
        : offer;
    },
  };
}
