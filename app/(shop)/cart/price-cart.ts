"use server";
import { z } from "zod";
import { findProducts } from "@/db/shop/products";
import { placeDemoOrder } from "@/lib/importing/demo/place-demo-order";
import type { Offer, Quote } from "@/lib/protocol/parts";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { offerOf } from "@/lib/shop/catalog/offer";
import type { Purchase } from "@/lib/shop/promotions/pricing";
import { quoteFor } from "@/lib/shop/promotions/quote";
import { shopOf } from "@/lib/shop/shop";
import type { CartLine } from "../_browser/cart-lines";
import { MAX_LINES, MAX_QUANTITY, quantityOf } from "../_browser/cart-lines";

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

const linesSchema = z
  .array(z.object({ sku: z.string(), quantity: z.int().min(1).max(MAX_QUANTITY) }))
  .max(MAX_LINES);

async function purchasesOf(lines: CartLine[]): Promise<Purchase[]> {
  const wanted = linesSchema.parse(lines);
  const products = await findProducts(
    getRuntime().db,
    wanted.map(({ sku }) => sku),
  );
  return products.flatMap((product) =>
    product.listed ? { product, quantity: quantityOf(wanted, product.sku) } : [],
  );
}

/** The same quote that the assistant gives for these goods. */
export async function quoteCart(lines: CartLine[]): Promise<Quote> {
  return quoteFor(shopOf(getRuntime()), await purchasesOf(lines));
}

/** The demo's pretend checkout. Gives the new order's number, or null for goods that are not the demo's. */
export async function checkOutDemo(lines: CartLine[]): Promise<string | null> {
  return placeDemoOrder(shopOf(getRuntime()), await purchasesOf(lines));
}
