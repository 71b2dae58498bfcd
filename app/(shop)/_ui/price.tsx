import type { ReactNode } from "react";
import type { Offer } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";

interface PriceProps {
  offer: Pick<Offer, "priceCents" | "listPriceCents" | "finalPriceCents">;
  className?: string;
}

export function Price({ offer, className = "text-lg" }: PriceProps): ReactNode {
  return (
    <span className="inline-flex flex-wrap items-baseline gap-x-2">
      <span className={`font-semibold text-accent tabular-nums ${className}`}>
        {formatYuan(offer.priceCents)}
      </span>
      {offer.listPriceCents !== undefined && (
        <s className="text-sm text-stone-600">
          <span className="sr-only">日常价</span>
          {formatYuan(offer.listPriceCents)}
        </s>
      )}
      {offer.finalPriceCents !== undefined && (
        <span className="rounded bg-accent-soft px-1.5 text-xs leading-5 text-accent-strong">
          到手 {formatYuan(offer.finalPriceCents)}
        </span>
      )}
    </span>
  );
}
