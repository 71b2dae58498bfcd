"use client";
import { type ReactNode, useEffect, useState } from "react";
import { useCart } from "../_browser/cart";
import { Empty } from "../_ui/empty";
import { Link } from "../_ui/link";
import { Price } from "../_ui/price";
import { CartRow, type PricedLine } from "./cart-row";
import { type CartProduct, priceCart } from "./price-cart";

function Checkout({ lines }: { lines: PricedLine[] }): ReactNode {
  const [tried, setTried] = useState(false);
  const count = lines.reduce((sum, { buyable }) => sum + buyable, 0);
  const priceCents = lines.reduce(
    (sum, { product, buyable }) => sum + buyable * (product?.priceCents ?? 0),
    0,
  );
  return (
    <section aria-label="合计" className="panel">
      <p className="flex items-baseline justify-between">
        合计（{count}件）
        <Price offer={{ priceCents }} className="text-2xl" />
      </p>
      <p className="mt-1 text-sm text-stone-600">不含运费</p>
      <button
        type="button"
        disabled={count === 0}
        onClick={() => setTried(true)}
        className="button-primary mt-5 w-full"
      >
        去结算
      </button>
      <p role="status" className="mt-4 rounded-xl bg-accent-soft text-sm leading-6 not-empty:p-4">
        {tried && "这里是演示店面，不能下单，也不会收款。把导购装到真实的店铺后，结算由店铺自己的网站完成。"}
      </p>
    </section>
  );
}

export function CartView(): ReactNode {
  const { lines } = useCart();
  // A SKU maps to undefined once the shop has said that it is gone.
  const [products, setProducts] = useState(new Map<string, CartProduct | undefined>());
  const [failed, setFailed] = useState(false);

  useEffect(() => {
    const skus = (lines ?? []).map(({ sku }) => sku);
    if (failed || skus.every((sku) => products.has(sku))) return;
    priceCart(skus).then(
      (found) => setProducts(new Map(skus.map((sku) => [sku, found.find((product) => product.sku === sku)]))),
      () => setFailed(true),
    );
  }, [lines, products, failed]);

  if (lines?.length === 0) {
    return (
      <Empty title="购物车还是空的">
        <Link href="/products" className="button-primary">
          去逛逛
        </Link>
      </Empty>
    );
  }
  if (failed) {
    return (
      <Empty title="没能读到最新的价格" note="商品还在购物车里，请检查网络后再试。">
        <button type="button" onClick={() => setFailed(false)} className="button-primary">
          再试一次
        </button>
      </Empty>
    );
  }
  const priced = (lines ?? [])
    .filter(({ sku }) => products.has(sku))
    .map((line): PricedLine => {
      const product = products.get(line.sku);
      return { ...line, product, buyable: Math.min(line.quantity, product?.available ?? 0) };
    });
  if (priced.length === 0) {
    return (
      <p role="status" className="panel text-center text-stone-600">
        正在读取购物车…
      </p>
    );
  }
  return (
    <div className="grid items-start gap-4 md:grid-cols-[1fr_22rem] md:gap-5">
      <ul className="panel divide-y divide-stone-100">
        {priced.map((line) => (
          <CartRow key={line.sku} line={line} />
        ))}
      </ul>
      <Checkout lines={priced} />
    </div>
  );
}
