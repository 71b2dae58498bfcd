import type { ReactNode } from "react";
import type { Product } from "@/db/schema/shop/records";
import { formatTime } from "@/lib/config/time-zone";
import type { ProductCard } from "@/lib/protocol/parts";
import { AddToCart } from "../../_browser/add-to-cart";
import { AskButton } from "../../_browser/assistant";
import { FitBadge } from "../../_ui/fit-badge";
import { Link } from "../../_ui/link";
import { productPath } from "../../_ui/paths";
import { Price } from "../../_ui/price";
import { Promises } from "../../_ui/promises";
import type { Storefront } from "../../_ui/read-storefront";

const LOW_STOCK = 10;

interface BuyBoxProps {
  product: Product;
  card: ProductCard;
  storefront: Storefront;
}

function stockText({ stock }: Product): string {
  if (stock === null || stock > LOW_STOCK) return "有货";
  return stock > 0 ? `仅剩${stock}件` : "暂时缺货";
}

export function BuyBox({ product, card, storefront: { shop, demo } }: BuyBoxProps): ReactNode {
  const { sku, fit, variants } = card;
  return (
    <div className="flex flex-col gap-4 md:gap-5">
      <div>
        {product.brand && <p className="mb-1 text-sm font-medium text-accent">{product.brand}</p>}
        <h1 className="text-xl leading-snug font-bold md:text-3xl">{card.title}</h1>
      </div>
      {product.description && (
        <p className="line-clamp-4 leading-7 text-stone-600 max-md:order-1 md:-mt-2">{product.description}</p>
      )}
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1 rounded-2xl bg-white px-5 py-3 md:py-4">
        <Price offer={card} className="text-3xl" />
        <span className="text-sm text-stone-600">{stockText(product)}</span>
        {card.promotions && <p className="w-full text-sm text-accent">{card.promotions.join("、")}</p>}
        {card.listPriceCents !== undefined && product.saleEndsAt !== null && (
          <p className="w-full text-sm text-accent">
            限时特惠，{formatTime(product.saleEndsAt, shop.settings.timeZone)} 结束
          </p>
        )}
      </div>
      {fit && (
        <p className="text-sm leading-6">
          <FitBadge verdict={fit.verdict} /> {fit.device}
          {fit.note && `：${fit.note}`}
        </p>
      )}
      {variants && (
        <nav aria-label="规格" className="flex flex-wrap items-center gap-2">
          <span className="mr-2 text-sm text-stone-600">规格</span>
          {variants.map((variant) => (
            <Link
              key={variant.sku}
              href={productPath(variant.sku, fit?.device)}
              replace
              scroll={false}
              aria-current={variant.sku === sku}
              className="chip min-h-10"
            >
              {variant.label}
              {!variant.inStock && "（缺货）"}
            </Link>
          ))}
        </nav>
      )}
      <AddToCart
        key={sku}
        skus={[sku]}
        label={card.inStock ? "加入购物车" : "暂时缺货"}
        disabled={!card.inStock}
        barPrice={<Price offer={{ priceCents: card.priceCents }} className="text-xl" />}
      >
        <AskButton>问问导购</AskButton>
        {card.url && /^https?:\/\//i.test(card.url) && (
          <a href={card.url} rel="noreferrer" className="button-plain">
            去店铺购买
          </a>
        )}
      </AddToCart>
      {demo && (
        <Promises promises={demo.promises} className="border-t border-stone-200 pt-5 max-md:order-1" />
      )}
    </div>
  );
}
