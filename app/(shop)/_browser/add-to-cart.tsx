"use client";
import { type ReactNode, useState } from "react";
import { Link } from "../_ui/link";
import { useCart } from "./cart";

interface AddToCartProps {
  skus: string[];
  label: string;
  disabled?: boolean;
  /** Further buttons for the same row. */
  children?: ReactNode;
}

export function AddToCart({ skus, label, disabled, children }: AddToCartProps): ReactNode {
  const { add, lines } = useCart();
  const [outcome, setOutcome] = useState("");
  const addOneOfEach = (): void =>
    setOutcome(add(skus.map((sku) => ({ sku, quantity: 1 }))) ? "已加入购物车。" : "购物车放不下了。");
  return (
    <div>
      <div className="flex flex-wrap gap-3 *:grow md:*:grow-0">
        <button
          type="button"
          disabled={disabled || !lines}
          onClick={addOneOfEach}
          className="button-primary md:px-12"
        >
          {label}
        </button>
        {children}
      </div>
      <p role="status" className="mt-2 min-h-6 text-sm text-stone-700">
        {outcome}
        {outcome && (
          <Link href="/cart" className="text-accent underline underline-offset-2">
            去看看
          </Link>
        )}
      </p>
    </div>
  );
}
