import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CartProvider } from "./_browser/cart";
import { CustomerProvider } from "./_browser/customer";
import { Footer } from "./_ui/footer";
import { Header } from "./_ui/header";
import { readStorefront } from "./_ui/read-storefront";
import "./shop.css";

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
        <script src="/widget.js" async />
      </body>
    </html>
  );
}
