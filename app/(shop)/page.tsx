import type { ReactNode } from "react";
import { listShelf, listShelfCategories, type Shelf } from "@/db/shop/storefront";
import type { ProductCard } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { AskButton } from "./_browser/assistant";
import { CategoryTiles } from "./_ui/category-tiles";
import { Empty } from "./_ui/empty";
import { Hero } from "./_ui/hero";
import { categoryPath } from "./_ui/paths";
import { ProductGrid } from "./_ui/product-grid";
import { readStorefront } from "./_ui/read-storefront";
import { SampleOrder } from "./_ui/sample-order";
import { Section } from "./_ui/section";

const CATEGORY_TILES = 16;
const CATEGORY_ROWS = 4;

export default async function HomePage(): Promise<ReactNode> {
  const storefront = await readStorefront();
  const { shop, demo, contents } = storefront;
  if (!contents.products) {
    return <Empty heading="h1" title="店里还没有商品" note="店主在后台导入商品后，就会显示在这里。" />;
  }
  const cards = async (filter: Omit<Shelf, "now">, limit: number): Promise<ProductCard[]> =>
    cardsFor(shop, await listShelf(shop.db, { ...filter, now: shop.now() }, { limit, offset: 0 }));
  const categories = await listShelfCategories(shop.db);
  const rows = [
    { title: "限时特惠", href: "/products?sale=1", products: await cards({ onSale: true }, 4) },
    ...(await Promise.all(
      categories.slice(0, CATEGORY_ROWS).map(async ({ name }) => ({
        title: name,
        href: categoryPath(name),
        products: await cards({ category: name }, 4),
      })),
    )),
    {
      title: "店内商品",
      href: "/products",
      products: categories.length < CATEGORY_ROWS ? await cards({}, 12) : [],
    },
  ].filter(({ products }) => products.length > 0);

  return (
    <>
      <Hero {...storefront} />
      {demo && (
        <div className="mt-5 grid gap-3 md:grid-cols-2 md:gap-5">
          <section className="panel">
            <h2 className="text-lg font-bold">不知道怎么选？问问 AI 导购</h2>
            <div className="mt-3 flex flex-col items-start gap-2">
              {demo.questions.map((question) => (
                <AskButton key={question} text={question} className="chip py-2 text-left">
                  {question}
                </AskButton>
              ))}
            </div>
          </section>
          <SampleOrder {...demo.sampleOrder} />
        </div>
      )}
      {categories.length > 1 && (
        <Section title="按分类选购" moreHref={categories.length > CATEGORY_TILES ? "/category" : undefined}>
          <CategoryTiles categories={categories.slice(0, CATEGORY_TILES)} />
        </Section>
      )}
      {rows.map(({ title, href, products }) => (
        <Section key={href} title={title} moreHref={href}>
          <ProductGrid products={products} />
        </Section>
      ))}
    </>
  );
}
