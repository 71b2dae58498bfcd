import { type ReactNode, useState } from "react";
import type { Offer } from "@/lib/protocol/parts";
import { useActions, webAddress } from "../actions";
import { Icon } from "../icon";
import { CartButton } from "./cart-button";

export function yuan(cents: number): string {
  return `¥${(cents / 100).toLocaleString("en-US", { minimumFractionDigits: cents % 100 ? 2 : 0 })}`;
}

export function Price({ offer }: { offer: Offer }): ReactNode {
  return (
    <span className="dg-prices">
      <b className="dg-price">{yuan(offer.priceCents)}</b>
      {offer.listPriceCents !== undefined && (
        <s>
          <span className="dg-unseen">原价</span>
          {yuan(offer.listPriceCents)}
        </s>
      )}
      {offer.finalPriceCents !== undefined && (
        <span className="dg-badge" data-tone="accent" title={offer.promotions?.join("、")}>
          到手 {yuan(offer.finalPriceCents)}
        </span>
      )}
      <span className={offer.inStock ? "dg-stock" : "dg-badge"}>{offer.inStock ? "有货" : "暂时缺货"}</span>
    </span>
  );
}

/** The title always stands beside it, so the picture has no description of its own. */
export function Picture({ url }: { url: string | null }): ReactNode {
  const src = webAddress(url, useActions()?.origin);
  const [broken, setBroken] = useState<string>();
  return (
    <span className="dg-picture">
      {src && src !== broken ? (
        <img src={src} alt="" loading="lazy" referrerPolicy="no-referrer" onError={() => setBroken(src)} />
      ) : (
        <Icon name="picture" size={24} />
      )}
    </span>
  );
}

interface LinkProps {
  offer: Offer;
  className: string;
  children: ReactNode;
}

export function ProductLink({ offer, className, children }: LinkProps): ReactNode {
  const actions = useActions();
  const href = webAddress(offer.url, actions?.origin);
  if (!href) return <span className={className}>{children}</span>;
  return (
    <a
      className={className}
      href={href}
      target={actions ? undefined : "_blank"}
      rel={actions ? undefined : "noreferrer"}
      onClick={(event) => {
        if (actions && !actions.openProduct(offer, href)) event.preventDefault();
      }}
    >
      {children}
    </a>
  );
}

/** The cart where the host has one and the product is in stock, and otherwise the product's page. */
export function BuyButton({ offer }: { offer: Offer }): ReactNode {
  const actions = useActions();
  if (actions?.addToCart && offer.inStock) return <CartButton key={offer.sku} offer={offer} />;
  return (
    webAddress(offer.url) && (
      <ProductLink offer={offer} className="dg-button dg-quiet">
        查看商品
      </ProductLink>
    )
  );
}
