import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CartProvider } from "./_browser/cart";
import { CustomerProvider } from "./_browser/customer";
import { Header } from "./_ui/header";
import { Link } from "./_ui/link";
import { readStorefront, type Storefront } from "./_ui/read-storefront";
import "./shop.css";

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

export const dynamic = "force-dynamic";

export async function generateMetadata(): Promise<Metadata> {
  const { name } = (await readStorefront()).shop.settings;
  // Nothing can be bought here, so it must not compete with the owner's real shop in search engines.
  return { title: { default: name, template: `%s · ${name}` }, robots: { index: false } };
}

export default async function ShopLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const storefront = await readStorefront();
  return (
    <html lang="zh-CN">
      <body className="flex min-h-dvh flex-col bg-stone-50 text-stone-900 antialiased max-md:has-[.buy-bar]:pb-24">
        <CartProvider>
          <CustomerProvider customers={storefront.demo?.customers ?? []}>
            <Header {...storefront} />
            <main id="main" className="page-width grow pt-5 md:pt-8">
              {children}
            </main>
            <Footer {...storefront} />
          </CustomerProvider>
        </CartProvider>
        <script src="/widget.js" data-checkout-url="/cart" async />
      </body>
    </html>
  );
}
