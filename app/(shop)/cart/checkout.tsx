import { type ReactNode, useEffect, useState, useTransition } from "react";
import type { Quote } from "@/lib/protocol/parts";
import { formatYuan } from "@/lib/shop/money";
import { callAssistant } from "../_browser/assistant";
import { useCart } from "../_browser/cart";
import type { CartLine } from "../_browser/cart-lines";
import { Price } from "../_ui/price";
import type { PricedLine } from "./cart-row";
import { checkOutDemo, quoteCart } from "./price-cart";

const NO_CHECKOUT =
  "这里是演示店面，不能下单，也不会收款。把导购装到真实的店铺后，结算由店铺自己的网站完成。";

/** Undefined while it is being fetched, and null if it could not be. */
function useQuote(lines: CartLine[]): Quote | null | undefined {
  const asked = JSON.stringify(lines);
  const [answer, setAnswer] = useState<{ asked: string; quote: Quote | null }>();
  useEffect(() => {
    let current = true;
    quoteCart(JSON.parse(asked))
      .catch(() => null)
      .then((quote) => current && setAnswer({ asked, quote }));
    return () => {
      current = false;
    };
  }, [asked]);
  return answer?.asked === asked ? answer.quote : undefined;
}

/** `onPlaced` is given only in the demo shop, which can pretend to take an order. */
export function Checkout({
  lines,
  onPlaced,
}: {
  lines: PricedLine[];
  onPlaced?(orderNo: string): void;
}): ReactNode {
  const { setQuantity } = useCart();
  const [notice, setNotice] = useState("");
  const [placing, startPlacing] = useTransition();
  const buyable = lines.flatMap(({ sku, buyable: quantity }) => (quantity > 0 ? { sku, quantity } : []));
  const quote = useQuote(buyable);
  const count = buyable.reduce((sum, { quantity }) => sum + quantity, 0);
  const subtotal = lines.reduce((sum, { product, buyable }) => sum + buyable * (product?.priceCents ?? 0), 0);

  const place = (): void =>
    startPlacing(async () => {
      const orderNo = await checkOutDemo(buyable).catch(() => null);
      if (!orderNo) return setNotice("没能模拟下单。只有演示商品可以这样试。");
      callAssistant("purchased", { orderNo });
      onPlaced?.(orderNo);
      for (const { sku } of lines) setQuantity(sku, 0);
    });

  return (
    <section aria-label="合计" aria-busy={quote === undefined} className="panel">
      <ul className="mb-3 space-y-1.5 text-sm empty:hidden">
        {quote?.discounts.map(({ name, cents, code }) => (
          <li key={name} className="flex justify-between gap-3">
            <span>{code ? `${name}（券码 ${code}）` : name}</span>
            <span className="text-accent tabular-nums">−{formatYuan(cents)}</span>
          </li>
        ))}
        {quote?.perks.map(({ name, note }) => (
          <li key={name} className="text-stone-600">
            {note ? `${name}：${note}` : name}
          </li>
        ))}
      </ul>
      <p className="flex items-baseline justify-between">
        合计（{count}件）
        <Price offer={{ priceCents: quote?.totalCents ?? subtotal }} className="text-2xl" />
      </p>
      <p className="mt-1 text-sm text-stone-600">
        {quote ? "不含运费" : quote === null ? "没能读到优惠，这是优惠前的金额" : "正在计算优惠…"}
        {quote?.topUp && `，还差 ${formatYuan(quote.topUp.missingCents)} 可参加「${quote.topUp.name}」`}
      </p>
      <button
        type="button"
        disabled={count === 0}
        onClick={() => setNotice(NO_CHECKOUT)}
        className="button-primary mt-5 w-full"
      >
        去结算
      </button>
      <p role="status" className="mt-4 rounded-xl bg-accent-soft text-sm leading-6 not-empty:p-4">
        {notice}
      </p>
      {notice && onPlaced && (
        <button
          type="button"
          disabled={placing || count === 0}
          onClick={place}
          className="button-plain mt-3 w-full"
        >
          模拟下单
        </button>
      )}
    </section>
  );
}
