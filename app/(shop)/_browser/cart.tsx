"use client";
import { createContext, type ReactNode, use, useCallback, useEffect } from "react";
import type { CartItem } from "@/lib/widget/host-api";
import { priceCart } from "../cart/price-cart";
import { callAssistant } from "./assistant";
import { type CartLine, parseLines, refusalToAdd, withAdded } from "./cart-lines";
import { useStored } from "./use-stored";

interface Cart {
  /** Undefined until the browser's storage has been read. */
  lines: CartLine[] | undefined;
  /** Adds one of each, or none. Resolves to null, or to why not. */
  add(skus: string[]): Promise<string | null>;
  /** Zero removes the line. */
  setQuantity(sku: string, quantity: number): void;
}

const CartContext = createContext<Cart>(null as never);

export function useCart(): Cart {
  return use(CartContext);
}

/** The browser keeps only SKUs and quantities; the cart page asks the shop for today's prices. */
export function CartProvider({ children }: { children: ReactNode }): ReactNode {
  const [lines, update] = useStored("storefront-cart", parseLines);

  const add = useCallback(
    async (skus: string[]) => {
      const products = await priceCart([...new Set(skus)]).catch(() => null);
      if (!products) return "没能查到库存，请检查网络后再试。";
      let refusal: string | null = null;
      update((current) => {
        refusal = refusalToAdd(current, skus, products);
        return refusal ? current : withAdded(current, skus);
      });
      return refusal;
    },
    [update],
  );

  useEffect(() => {
    const handler = async ({ sku, quantity }: CartItem): Promise<true | { error: string }> => {
      const error = await add(Array(quantity).fill(sku));
      return error ? { error } : true;
    };
    callAssistant("on", "addToCart", handler);
    return () => callAssistant("off", "addToCart", handler);
  }, [add]);

  const setQuantity = (sku: string, quantity: number): void =>
    update((current) => parseLines(current.map((line) => (line.sku === sku ? { sku, quantity } : line))));

  return <CartContext value={{ lines, add, setQuantity }}>{children}</CartContext>;
}
