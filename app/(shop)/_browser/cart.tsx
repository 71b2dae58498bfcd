"use client";
import { createContext, type ReactNode, use, useCallback, useEffect } from "react";
import type { CartItem } from "@/lib/widget/host-api";
import { callAssistant } from "./assistant";
import { type CartLine, parseLines, withAdded } from "./cart-lines";
import { useStored } from "./use-stored";

interface Cart {
  /** Undefined until the browser's storage has been read. */
  lines: CartLine[] | undefined;
  /** False when the cart is full. */
  add(lines: CartLine[]): boolean;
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
    (added: CartLine[]) => {
      let next: CartLine[] | null = null;
      update((current) => {
        next = withAdded(current, added);
        return next ?? current;
      });
      return next !== null;
    },
    [update],
  );

  useEffect(() => {
    const handler = (item: CartItem): boolean => add([item]);
    callAssistant("on", "addToCart", handler);
    return () => callAssistant("off", "addToCart", handler);
  }, [add]);

  const setQuantity = (sku: string, quantity: number): void =>
    update((current) => parseLines(current.map((line) => (line.sku === sku ? { sku, quantity } : line))));

  return <CartContext value={{ lines, add, setQuantity }}>{children}</CartContext>;
}
