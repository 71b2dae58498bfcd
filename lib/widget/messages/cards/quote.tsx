import { type ReactNode, useState } from "react";
import type { Deal, Quote, QuoteLine } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { CopyButton } from "../copy-button";
import { AddButton, CheckoutLink } from "./cart-button";
import { Picture, ProductLink, yuan } from "./offer";

export function Savings({ discounts, perks }: Deal): ReactNode {
  const all: { name: string; code?: string; cents?: number; note?: string }[] = [...discounts, ...perks];
  return (
    <ul className="dg-savings">
      {all.map(({ name, code, cents, note }) => (
        <li key={name} className="dg-card-head">
          <span>
            <span className="dg-badge" data-tone="accent">
              {name}
            </span>
            {code && (
              <span className="dg-hint">
                {` 券码 ${code}`}
                <CopyButton text={code} label="复制券码" />
              </span>
            )}
          </span>
          {cents ? <b className="dg-saving">−{yuan(cents)}</b> : <span className="dg-hint">{note}</span>}
        </li>
      ))}
    </ul>
  );
}

function Line({ line, hint, children }: { line: QuoteLine; hint?: string; children?: ReactNode }): ReactNode {
  return (
    <li className="dg-line" data-sku={line.sku}>
      {children}
      <Picture url={line.imageUrl} />
      <div className="dg-grow">
        <ProductLink offer={line} className="dg-title">
          {line.title}
        </ProductLink>
        <p className="dg-hint">
          {[`${yuan(line.priceCents)} × ${line.quantity}`, !line.inStock && "暂时缺货", hint]
            .filter(Boolean)
            .join(" · ")}
        </p>
      </div>
      <span>{yuan(line.priceCents * line.quantity)}</span>
    </li>
  );
}

export function QuoteView(quote: Quote): ReactNode {
  const actions = useActions();
  const [ticked, setTicked] = useState(false);
  const [added, setAdded] = useState<string[]>([]);
  const { lines, topUp } = quote;
  const extra = ticked ? topUp?.add : undefined;
  const deal = extra?.deal ?? quote;
  const wanted = extra ? [...lines, extra.line] : lines;
  const missing = wanted.filter(({ sku }) => !added.includes(sku));
  const units = missing.reduce((sum, { quantity }) => sum + quantity, 0);

  return (
    <div className="dg-card dg-quote">
      <ul className="dg-lines">
        {lines.map((line) => (
          <Line key={line.sku} line={line} />
        ))}
      </ul>
      {topUp && (
        <div className="dg-top-up">
          <p>
            {extra ? "已凑够" : `还差 ${yuan(topUp.missingCents)} 可参加`}「{topUp.name}」
          </p>
          {topUp.add && (
            <ul>
              <Line line={topUp.add.line} hint={topUp.add.reason}>
                <input
                  type="checkbox"
                  aria-label={`凑单：加购${topUp.add.line.title}`}
                  checked={ticked}
                  disabled={!actions || added.includes(topUp.add.line.sku)}
                  onChange={() => setTicked(!ticked)}
                />
              </Line>
            </ul>
          )}
        </div>
      )}
      <Savings {...deal} />
      <div className="dg-card-head dg-ruled">
        <span className="dg-hint">商品金额，以结算页为准</span>
        <span aria-live="polite">
          {deal.discounts[0] ? "到手" : "合计"} <b className="dg-price">{yuan(deal.totalCents)}</b>
        </span>
      </div>
      {wanted.every(({ inStock }) => inStock) && (
        <AddButton
          primary
          label={`加入购物车（${units} 件）`}
          offers={missing}
          onAdded={({ sku }) => setAdded((skus) => [...skus, sku])}
        />
      )}
      {!missing[0] && <CheckoutLink />}
      {actions && !actions.addToCart && lines.some(({ url }) => url) && (
        <p className="dg-hint">点击商品名称，到商品页购买。</p>
      )}
    </div>
  );
}
