"use client";
import { type ReactNode, startTransition, useActionState } from "react";
import { Link } from "../_ui/link";
import { useCart } from "./cart";
import { quantityOf } from "./cart-lines";

interface AddToCartProps {
  skus: string[];
  label: string;
  disabled?: boolean;
  /** Adds only the parts that the cart lacks. */
  kit?: boolean;
  /** On a phone, puts the button beside this price in a bar that stays on screen. */
  barPrice?: ReactNode;
  /** Further buttons for the same row. */
  children?: ReactNode;
}

export function AddToCart({ skus, label, disabled, kit, barPrice, children }: AddToCartProps): ReactNode {
  const { add, lines } = useCart();
  const [outcome, addToCart, adding] = useActionState(async () => {
    const wanted = kit ? skus.filter((sku) => quantityOf(lines ?? [], sku) === 0) : skus;
    if (wanted.length === 0) return "整套都已在购物车里。";
    return (await add(wanted)) ?? "已加入购物车。";
  }, "");
  return (
    <div className="flex flex-wrap gap-3 *:grow md:*:grow-0">
      <div className={barPrice ? "buy-bar" : "contents"}>
        {barPrice && <span className="md:hidden">{barPrice}</span>}
        <button
          type="button"
          disabled={disabled || !lines}
          aria-busy={adding}
          onClick={() => adding || startTransition(addToCart)}
          className="button-primary grow aria-busy:opacity-70 md:grow-0 md:px-12"
        >
          {label}
        </button>
        <p
          role="status"
          className="order-1 w-0 min-w-full text-sm leading-6 text-stone-700 max-md:not-empty:pb-2 md:min-h-6"
        >
          {outcome}
          {outcome && (
            <Link href="/cart" className="text-accent underline underline-offset-2">
              去看看
            </Link>
          )}
        </p>
      </div>
      {children}
    </div>
  );
}
