import type { ReactNode } from "react";
import { countShelf, listShelf, type Shelf as ShelfFilter, type ShelfOrder } from "@/db/shop/storefront";
import { linkTo, loadPage, type SearchParams } from "@/lib/owner/console/paging";
import { cardsFor } from "@/lib/shop/catalog/cards";
import type { Shop } from "@/lib/shop/shop";
import { Chips } from "./chips";
import { Empty } from "./empty";
import { Link } from "./link";
import { PAGE_SIZE, Pager } from "./pager";
import { ProductGrid } from "./product-grid";

const ORDERS: { text: string; order?: ShelfOrder }[] = [
  { text: "默认排序" },
  { text: "价格从低到高", order: "cheapest" },
  { text: "价格从高到低", order: "dearest" },
];

interface ShelfProps {
  shop: Shop;
  filter: Omit<ShelfFilter, "now">;
  path: string;
  params: SearchParams;
}

/** The products that `filter` selects, sorted and paged as the address says. */
export async function Shelf({ shop, filter, path, params }: ShelfProps): Promise<ReactNode> {
  const shelf = { ...filter, now: shop.now() };
  const chosen = ORDERS.find(({ order }) => order === params.sort)?.order;
  const page = await loadPage(
    params,
    (window) => listShelf(shop.db, shelf, { ...window, order: chosen }),
    PAGE_SIZE,
  );
  if (page.rows.length === 0) {
    return (
      <Empty title="这里暂时没有商品">
        <Link href={page.page > 1 ? path : "/"} className="button-plain">
          {page.page > 1 ? "回到第一页" : "回到首页"}
        </Link>
      </Empty>
    );
  }
  const total = await countShelf(shop.db, shelf);
  return (
    <>
      <div className="items-baseline justify-between md:flex">
        <Chips
          label="排序"
          options={ORDERS.map(({ text, order }) => ({
            text,
            href: linkTo(path, { ...params, sort: order, page: undefined }),
            current: order === chosen,
          }))}
        />
        <p className="mb-3 text-sm text-stone-600">共 {total} 款商品</p>
      </div>
      <ProductGrid products={await cardsFor(shop, page.rows, filter.device)} />
      <Pager path={path} params={params} of={page} total={total} />
    </>
  );
}
