import { UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { CartLink } from "../_browser/cart-link";
import { CustomerName } from "../_browser/customer";
import { NavLink } from "../_browser/nav-link";
import { SearchBox } from "../_browser/search-box";
import { Link } from "./link";
import { categoryPath } from "./paths";
import type { Storefront } from "./read-storefront";

const CATEGORIES_SHOWN = 10;

export function Header({ shop, contents, categories, demo, deviceNoun }: Storefront): ReactNode {
  return (
    <header className="border-b border-stone-200 bg-white">
      <a href="#main" className="sr-only focus:not-sr-only">
        跳到正文
      </a>
      {demo && (
        <p className="bg-stone-900 px-4 py-1.5 text-center text-xs text-stone-200">
          演示店铺：品牌、商品和订单均为虚构。
          <Link href="/account" className="text-white underline underline-offset-2">
            试试查订单
          </Link>
        </p>
      )}
      <div className="page-width grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-2 pt-2 md:grid-cols-[1fr_minmax(0,32rem)_1fr] md:pt-5">
        <Link
          href="/"
          className="flex min-w-0 items-center gap-2.5 justify-self-start text-xl font-bold tracking-wide md:text-2xl"
        >
          <span
            aria-hidden
            className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent font-serif text-lg text-white md:size-9"
          >
            {[...shop.settings.name][0]}
          </span>
          <span className="line-clamp-1">{shop.settings.name}</span>
        </Link>
        <div className="flex items-center justify-end gap-4 text-sm md:order-last md:gap-6">
          {demo && (
            <Link href="/account" className="flex min-h-11 items-center gap-1.5 hover:text-accent">
              <UserRound aria-hidden size={20} />
              <CustomerName />
            </Link>
          )}
          <CartLink />
        </div>
        <SearchBox placeholder={contents.fit ? `搜索商品，可以带上您的${deviceNoun}型号` : "搜索商品"} />
      </div>
      <nav
        aria-label="商品分类"
        className="page-width mt-1 flex gap-6 overflow-x-auto text-sm whitespace-nowrap [scrollbar-width:none] md:mt-3 md:gap-8 md:text-[15px]"
      >
        <NavLink href="/">首页</NavLink>
        {contents.devices && <NavLink href="/devices">按{deviceNoun}选购</NavLink>}
        <NavLink href="/products">全部商品</NavLink>
        {categories.slice(0, CATEGORIES_SHOWN).map((name) => (
          <NavLink key={name} href={categoryPath(name)}>
            {name}
          </NavLink>
        ))}
        {categories.length > CATEGORIES_SHOWN && <NavLink href="/category">全部分类</NavLink>}
      </nav>
    </header>
  );
}
