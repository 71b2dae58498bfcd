"use client";
import { ShoppingBag } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../_ui/link";
import { useCart } from "./cart";

export function CartLink(): ReactNode {
  const count = (useCart().lines ?? []).reduce((sum, { quantity }) => sum + quantity, 0);
  return (
    <Link
      href="/cart"
      aria-label={`购物车，${count}件`}
      className="flex min-h-11 items-center gap-1.5 hover:text-accent"
    >
      <span className="relative">
        <ShoppingBag aria-hidden size={20} />
        {count > 0 && (
          <span className="absolute -top-2.5 -right-1.5 min-w-4 rounded-full bg-accent px-1 text-center text-[11px] leading-4 whitespace-nowrap text-white">
            {count > 99 ? "99+" : count}
          </span>
        )}
      </span>
      购物车
    </Link>
  );
}
