import type { ReactNode } from "react";
import type { ProductCard } from "@/lib/protocol/parts";
import { FitBadge } from "./fit-badge";
import { Link } from "./link";
import { productPath } from "./paths";
import { Picture } from "./picture";
import { Price } from "./price";

function Tile({ product, reason }: { product: ProductCard; reason?: string }): ReactNode {
  const { sku, title, imageUrl, inStock, listPriceCents, variants, fit } = product;
  const flag = inStock ? listPriceCents !== undefined && "限时特惠" : "暂时缺货";
  return (
    <Link
      href={productPath(sku, fit?.device)}
      className="group relative flex h-full flex-col overflow-hidden rounded-2xl border border-stone-200/70 bg-white transition-shadow hover:shadow-lg"
    >
      <Picture src={imageUrl} className={inStock ? "" : "opacity-60"} />
      <div className="flex grow flex-col gap-1.5 p-3 md:p-4">
        <p className="line-clamp-2 text-sm font-medium md:text-base">{title}</p>
        {reason && <p className="line-clamp-2 text-xs text-stone-600">{reason}</p>}
        {fit && (
          <p className="line-clamp-2 text-xs leading-5 text-stone-600">
            <FitBadge verdict={fit.verdict} /> {fit.verdict === "conditional" ? fit.note : fit.device}
          </p>
        )}
        <div className="mt-auto flex flex-wrap items-baseline justify-between gap-x-2">
          <Price offer={product} />
          {variants && <span className="text-xs text-stone-600">{variants.length}款可选</span>}
        </div>
      </div>
      {flag && (
        <span
          className={`absolute top-3 left-3 rounded-full px-2.5 py-0.5 text-xs text-white ${inStock ? "bg-accent" : "bg-stone-700"}`}
        >
          {flag}
        </span>
      )}
    </Link>
  );
}

export function ProductGrid({
  products,
  withReasons,
}: {
  products: ProductCard[];
  withReasons?: boolean;
}): ReactNode {
  return (
    <ul className="grid grid-cols-2 gap-3 md:grid-cols-4 md:gap-5">
      {products.map((product) => (
        <li key={product.sku}>
          <Tile product={product} reason={withReasons ? product.reason : undefined} />
        </li>
      ))}
    </ul>
  );
}
