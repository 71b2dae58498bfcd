import { type ReactNode, useState } from "react";
import type { Offer } from "@/lib/protocol/parts";
import { useActions } from "../actions";
import { Icon } from "../icon";

interface Props {
  label: string;
  /** What a click hands to the host's cart, one after another. None: it is all there already. */
  offers: Offer[];
  primary?: boolean;
  /** Called for each that went in. */
  onAdded?(offer: Offer): void;
}

export function AddButton({ label, offers, primary, onAdded }: Props): ReactNode {
  const addToCart = useActions()?.addToCart;
  const [adding, setAdding] = useState(false);
  const [failure, setFailure] = useState<string>();
  if (!addToCart) return null;
  const done = offers.length === 0;

  const add = async () => {
    if (adding || done) return;
    setAdding(true);
    const reasons: string[] = [];
    for (const offer of offers) {
      const refusal = await addToCart(offer);
      if (refusal) reasons.push(refusal.message);
      else onAdded?.(offer);
    }
    const some = reasons.length < offers.length ? `有 ${reasons.length} 件` : "";
    setFailure(reasons.length ? `${some}未能加入，${reasons[0]}` : undefined);
    setAdding(false);
  };
  return (
    <>
      <button
        type="button"
        className={primary && !done ? "dg-button dg-primary" : "dg-button"}
        aria-live="polite"
        onClick={add}
      >
        {done && <Icon name="check" />}
        {done ? "已加入购物车" : adding ? "正在加入…" : label}
      </button>
      {failure && !done && (
        <span className="dg-error" role="alert">
          {failure}
        </span>
      )}
    </>
  );
}

export function CheckoutLink(): ReactNode {
  const checkout = useActions()?.checkout;
  return (
    checkout && (
      <a className="dg-button dg-primary" href={checkout.url} onClick={checkout.leave}>
        去结算
      </a>
    )
  );
}

/** After a moment it can add another. */
export function CartButton({ offer }: { offer: Offer }): ReactNode {
  const [added, setAdded] = useState(false);
  const confirm = () => {
    setAdded(true);
    setTimeout(() => setAdded(false), 4000);
  };
  return <AddButton label="加入购物车" offers={added ? [] : [offer]} onAdded={confirm} />;
}

/** Adds only the parts that the conversation has not put in the cart yet, unless asked for a second set. */
export function KitCartButton({ offers }: { offers: Offer[] }): ReactNode {
  const { addToCart, carted = [], forgetCarted } = useActions() ?? {};
  const missing = offers.filter(({ sku }) => !carted.includes(sku));
  const present = offers.length - missing.length;
  return (
    <>
      <AddButton label="整套加入购物车" offers={missing} />
      {addToCart && !missing[0] && <CheckoutLink />}
      {addToCart && present > 0 && (
        <p className="dg-hint dg-carted">
          加过的 {present} 件不会重复加入
          <button type="button" className="dg-text-button" onClick={() => forgetCarted?.(offers)}>
            重新选购整套
          </button>
        </p>
      )}
    </>
  );
}
