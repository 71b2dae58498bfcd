import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ProductCard, ProductRow } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { Icon } from "../icon";
import { FitBadge } from "./fit";
import { BuyButton, Picture, Price, ProductLink } from "./offer";

function Product({ product }: { product: ProductCard }): ReactNode {
  const [sku, setSku] = useState(product.sku);
  const { title, variants, reason } = product;
  const offer = variants?.find((variant) => variant.sku === sku) ?? product;
  const fit = offer.fit ?? product.fit;
  // The reason was worked out for one SKU, and may not hold for its other sizes.
  const original = offer.sku === product.sku;
  return (
    <li className="dg-product" data-sku={offer.sku}>
      <Picture url={offer.imageUrl ?? product.imageUrl} />
      <div className="dg-product-body">
        <ProductLink offer={offer} className="dg-title">
          {title}
        </ProductLink>
        {fit && <FitBadge {...fit} />}
        {fit?.verdict === "conditional" && <p className="dg-hint">{fit.note}</p>}
        {reason && original && <p className="dg-hint">{reason}</p>}
        <Price offer={offer} />
        {variants && (
          <select
            aria-label={`${title}的规格`}
            value={offer.sku}
            onChange={(event) => setSku(event.currentTarget.value)}
          >
            {variants.map((variant) => (
              <option key={variant.sku} value={variant.sku}>
                {variant.inStock ? variant.label : `${variant.label}（缺货）`}
              </option>
            ))}
          </select>
        )}
        <BuyButton offer={offer} />
      </div>
    </li>
  );
}

export function ProductRowView({
  products,
  nearest,
  hasMore,
  latest,
}: ProductRow & { latest: boolean }): ReactNode {
  const actions = useActions();
  const row = useRef<HTMLUListElement>(null);
  const [room, setRoom] = useState({ before: false, after: false });
  const measure = () => {
    const { scrollLeft = 0, scrollWidth = 0, clientWidth = 0 } = row.current ?? {};
    setRoom({ before: scrollLeft > 16, after: scrollWidth - clientWidth - scrollLeft > 16 });
  };
  useEffect(measure, []);
  // A mouse cannot swipe, so it gets arrows.
  const arrow = (side: "before" | "after", label: string, icon: ReactNode) =>
    room[side] && (
      <button
        type="button"
        className="dg-arrow"
        data-side={side}
        aria-label={label}
        onClick={() =>
          row.current?.scrollBy({ left: row.current.clientWidth * (side === "after" ? 0.8 : -0.8) })
        }
      >
        {icon}
      </button>
    );

  return (
    <>
      {nearest && <p className="dg-notice dg-nearest">{nearest}</p>}
      {products.length > 0 && (
        <div className="dg-products" onPointerEnter={measure}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
          <ul ref={row} tabIndex={0} aria-label={nearest ? "最接近的商品" : "商品"} onScroll={measure}>
            {products.map((product) => (
              <Product key={product.sku} product={product} />
            ))}
          </ul>
          {arrow("before", "前面的商品", <Icon name="left" size={18} />)}
          {arrow("after", "后面的商品", <Icon name="right" size={18} />)}
        </div>
      )}
      {hasMore && latest && actions && (
        <button type="button" className="dg-text-button dg-more" onClick={() => actions.send("查看更多")}>
          查看更多
          <Icon name="right" />
        </button>
      )}
    </>
  );
}
