import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { loadPage, type PageProps } from "@/lib/owner/console/paging";
import { searchSentence } from "@/lib/shop/search/search-sentence";
import type { SearchResult } from "@/lib/shop/shop";
import { AskButton } from "../_browser/assistant";
import { Empty } from "../_ui/empty";
import { Link } from "../_ui/link";
import { PAGE_SIZE, Pager } from "../_ui/pager";
import { textParam } from "../_ui/paths";
import { ProductGrid } from "../_ui/product-grid";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle, Section } from "../_ui/section";

export const metadata: Metadata = { title: "搜索" };

export default async function SearchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { shop } = await readStorefront();
  const params = await searchParams;
  const query = textParam(params.q)?.slice(0, 200);
  if (!query) redirect("/products");
  let miss = undefined as SearchResult["miss"];
  const page = await loadPage(
    params,
    async (window) => {
      const result = await searchSentence(shop, query, window);
      miss = result.miss;
      return result.products;
    },
    PAGE_SIZE,
  );
  return (
    <>
      <PageTitle>“{query}”的搜索结果</PageTitle>
      {page.rows.length > 0 ? (
        <ProductGrid products={page.rows} />
      ) : (
        <Empty title={miss ? "没有找到符合条件的商品" : "没有更多商品了"} note={miss?.explanation}>
          <AskButton text={query} className="button-primary">
            让导购帮您找
          </AskButton>
          <Link href="/products" className="button-plain">
            看看全部商品
          </Link>
        </Empty>
      )}
      {miss?.nearest[0] && (
        <Section title="比较接近的商品">
          <ProductGrid products={miss.nearest} />
        </Section>
      )}
      <Pager path="/search" params={params} of={page} />
    </>
  );
}
