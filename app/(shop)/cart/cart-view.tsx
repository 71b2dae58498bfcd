"use client";
import { type ReactNode, useEffect, useState } from "react";
import { useCart } from "../_browser/cart";
import { Empty } from "../_ui/empty";
import { Link } from "../_ui/link";
import { CartRow, type PricedLine } from "./cart-row";
import { Checkout } from "./checkout";
import { type CartProduct, priceCart } from "./price-cart";

export function CartView({ demo }: { demo: boolean }): ReactNode {
  const { lines } = useCart();
  // A SKU maps to undefined once the shop has said that it is gone.
  const [products, setProducts] = useState(new Map<string, CartProduct | undefined>());
  const [failed, setFailed] = useState(false);
  const [placed, setPlaced] = useState<string>();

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
      <Empty
        title={placed ? "模拟下单成功" : "购物车还是空的"}
        note={
          placed && `订单号 ${placed}。没有收款，也不会发货。下单前问过导购的话，它会出现在店主后台的概览里。`
        }
      >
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
      <Checkout lines={priced} onPlaced={demo ? setPlaced : undefined} />
    </div>
  );
}
