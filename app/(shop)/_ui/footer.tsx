import type { ReactNode } from "react";
import { Link } from "./link";
import type { Storefront } from "./read-storefront";

export function Footer({ shop, contents, demo }: Storefront): ReactNode {
  return (
    <footer className="mt-16 border-t border-stone-200 bg-white pt-8 pb-24 text-sm text-stone-600">
      <div className="page-width flex flex-wrap justify-between gap-6">
        <div className="max-w-xl space-y-2">
          <p className="text-base font-bold text-stone-900">{shop.settings.name}</p>
          {shop.settings.contact && <p>{shop.settings.contact}</p>}
          {demo && (
            <p>
              “{demo.brand}”是为演示 Daogou 导购而虚构的品牌，商品不出售，适配信息不能作为购买依据。
              {demo.deviceNoun}
              的品牌和型号归各自的权利人所有。
            </p>
          )}
        </div>
        <nav aria-label="页脚" className="flex items-start gap-6 *:py-1 *:hover:text-accent">
          <Link href="/products">全部商品</Link>
          {contents.policies && <Link href="/help">购物须知</Link>}
          <a href="/admin">店主后台</a>
        </nav>
      </div>
    </footer>
  );
}
