import { type ReactNode, useState } from "react";
import type { Kit, KitItem, ProductCard } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { KitCartButton } from "./cart-button";
import { FitBadge } from "./fit";
import { Picture, Price, ProductLink, yuan } from "./offer";
import { Savings } from "./quote";

function KitLine({
  item,
  children,
}: {
  item: ProductCard & Partial<KitItem>;
  children?: ReactNode;
}): ReactNode {
  const { fit } = item;
  const hint = [item.connection ?? item.reason, fit?.verdict === "conditional" && fit.note].filter(Boolean);
  return (
    <li className="dg-line">
      {children}
      <Picture url={item.imageUrl} />
      <div className="dg-grow">
        <ProductLink offer={item} className="dg-title">
          {item.title}
        </ProductLink>
        {hint.length > 0 && <p className="dg-hint">{hint.join("；")}</p>}
        <div className="dg-prices">
          <Price offer={{ ...item, finalPriceCents: undefined }} />
          {item.role === "adapter" && <span className="dg-badge">转接件</span>}
          {fit && fit.verdict !== "fits" && <FitBadge verdict={fit.verdict} />}
        </div>
      </div>
    </li>
  );
}

export function KitView({ device, items, extras, totalCents, deal, budgetCents, note }: Kit): ReactNode {
  const actions = useActions();
  const [ticked, setTicked] = useState<string[]>([]);
  const chosen = extras.filter(({ sku }) => ticked.includes(sku));
  const total = chosen.reduce((sum, { priceCents }) => sum + priceCents, deal?.totalCents ?? totalCents);
  const toggle = (sku: string) =>
    setTicked(ticked.includes(sku) ? ticked.filter((other) => other !== sku) : [...ticked, sku]);

  return (
    <div className="dg-card dg-kit">
      <div className="dg-card-head">
        <b>{device} 搭配方案</b>
        {budgetCents !== undefined && <span className="dg-hint">预算 {yuan(budgetCents)}</span>}
      </div>
      <ul className="dg-lines">
        {items.map((item) => (
          <KitLine key={item.sku} item={item} />
        ))}
      </ul>
      {note && <p className="dg-hint">{note}</p>}
      {extras.length > 0 && (
        <>
          <p className="dg-hint dg-ruled">可选加购，勾选后计入合计</p>
          <ul className="dg-lines">
            {extras.map((extra) => (
              <KitLine key={extra.sku} item={extra}>
                <input
                  type="checkbox"
                  aria-label={`加购${extra.title}`}
                  checked={ticked.includes(extra.sku)}
                  disabled={!actions || !extra.inStock}
                  onChange={() => toggle(extra.sku)}
                />
              </KitLine>
            ))}
          </ul>
        </>
      )}
      {deal && <Savings {...deal} />}
      <div className="dg-card-head dg-ruled dg-total">
        <span aria-live="polite">
          共 {items.length + chosen.length} 件，{deal?.discounts[0] ? "到手" : "合计"}{" "}
          <b className="dg-price">{yuan(total)}</b>
          {budgetCents !== undefined && total > budgetCents && <span className="dg-error"> 已超出预算</span>}
        </span>
        <KitCartButton offers={[...items, ...chosen]} />
      </div>
      {deal && <p className="dg-hint">{chosen[0] && "加购的商品未计优惠，"}金额以结算页为准</p>}
    </div>
  );
}
