"use server";
import { z } from "zod";
import { findProducts } from "@/db/shop/products";
import type { Offer } from "@/lib/protocol/parts";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { offerOf } from "@/lib/shop/catalog/offer";
import { MAX_LINES, MAX_QUANTITY } from "../_browser/cart-lines";

export interface CartProduct extends Offer {
  title: string;
  variant: string | null;
  /** How many one cart can take. */
  available: number;
}

/** Today's price and stock for those of `skus` that are still listed. */
export async function priceCart(skus: string[]): Promise<CartProduct[]> {
  const { db, now } = getRuntime();
  const products = await findProducts(db, z.array(z.string()).max(MAX_LINES).parse(skus));
  return products
    .filter(({ listed }) => listed)
    .map((product) => ({
      ...offerOf(product, now()),
      title: product.title,
      variant: product.variant,
      available: Math.max(0, Math.min(product.stock ?? MAX_QUANTITY, MAX_QUANTITY)),
    }));
}
