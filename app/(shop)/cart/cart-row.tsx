import { Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useCart } from "../_browser/cart";
import type { CartLine } from "../_browser/cart-lines";
import { Link } from "../_ui/link";
import { productPath } from "../_ui/paths";
import { Picture } from "../_ui/picture";
import { Price } from "../_ui/price";
import type { CartProduct } from "./price-cart";

export interface PricedLine extends CartLine {
  /** Undefined once the shop no longer lists it. */
  product: CartProduct | undefined;
  /** The part of `quantity` that stock allows. */
  buyable: number;
}

function shortfall({ product, quantity, buyable }: PricedLine): string | null {
  if (!product) return "已下架，不计入合计";
  if (buyable === 0) return "暂时缺货，不计入合计";
  return buyable < quantity ? `库存只有${buyable}件，已按${buyable}件计算` : null;
}

const STEP = "grid size-9 place-items-center rounded-full disabled:text-stone-300";

export function CartRow({ line }: { line: PricedLine }): ReactNode {
  const { setQuantity } = useCart();
  const { sku, product, buyable } = line;
  return (
    <li className="flex items-start gap-4 py-5 first:pt-0 last:pb-0">
      <Picture src={product?.imageUrl ?? null} className="w-20 rounded-xl md:w-28" />
      <div className="min-w-0 grow">
        <div className="flex items-start justify-between gap-3">
          {product ? (
            <Link href={productPath(sku)} className="font-medium hover:text-accent">
              {product.title}
            </Link>
          ) : (
            sku
          )}
          <button
            type="button"
            onClick={() => setQuantity(sku, 0)}
            className="shrink-0 py-0.5 text-sm text-stone-600 hover:text-accent"
          >
            删除<span className="sr-only">{product?.title ?? sku}</span>
          </button>
        </div>
        <p className="text-sm text-stone-600">{product?.variant}</p>
        <p className="text-sm text-red-700">{shortfall(line)}</p>
        {product && buyable > 0 && (
          <div className="mt-2 flex flex-wrap items-center justify-between gap-2">
            <Price offer={product} />
            <fieldset
              aria-label={`${product.title}的数量`}
              className="flex items-center rounded-full border border-stone-200"
            >
              <button
                type="button"
                aria-label="减少"
                disabled={buyable === 1}
                onClick={() => setQuantity(sku, buyable - 1)}
                className={STEP}
              >
                <Minus aria-hidden size={15} />
              </button>
              <output className="w-6 text-center text-sm tabular-nums">{buyable}</output>
              <button
                type="button"
                aria-label="增加"
                disabled={buyable === product.available}
                onClick={() => setQuantity(sku, buyable + 1)}
                className={STEP}
              >
                <Plus aria-hidden size={15} />
              </button>
            </fieldset>
          </div>
        )}
      </div>
    </li>
  );
}
