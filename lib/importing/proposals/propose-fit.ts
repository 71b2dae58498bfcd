import type { Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import type { Shop } from "@/lib/shop/types";
import { productPages } from "../record-pages";
import { type FitClaim, readFitClaims } from "./read-fit-claims";

type Named = Pick<Product, "sku" | "title" | "variant">;

export interface FitProposals {
  fit: (FitClaim & Named)[];
  /** Products that name no device and have no fit row: the owner may mark them 通用. */
  undecided: (Named & { saysUniversal: boolean })[];
  /** Where the next round starts, if this one was full. */
  nextAfter?: string;
}

const ROUND = 200;

/** Fit rows that the owner's listed products claim and the fit table lacks. Nothing is written. */
export async function proposeFit(shop: Shop, afterSku?: string): Promise<FitProposals> {
  const devicesIn = await deviceMatcher(shop);
  const proposals: FitProposals = { fit: [], undecided: [] };
  for await (const page of productPages(shop.db, afterSku)) {
    const stored = await listFit(shop.db, { skus: page.map(({ sku }) => sku) });
    const decided = new Set(stored.flatMap(({ sku, device }) => [sku, `${sku}\n${device}`]));
    for (const product of page.filter(({ listed, demo }) => listed && !demo)) {
      const { sku, title, variant, description } = product;
      const claims = readFitClaims(product, devicesIn);
      for (const claim of claims) {
        if (!decided.has(`${sku}\n${claim.device}`)) proposals.fit.push({ ...claim, sku, title, variant });
      }
      if (claims.length === 0 && !decided.has(sku) && !product.universal) {
        const saysUniversal = /(?<![不非])通用/.test(`${title} ${description ?? ""}`);
        proposals.undecided.push({ sku, title, variant, saysUniversal });
      }
      if (Math.max(proposals.fit.length, proposals.undecided.length) >= ROUND)
        return { ...proposals, nextAfter: sku };
    }
  }
  return proposals;
}
