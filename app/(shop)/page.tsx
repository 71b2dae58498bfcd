import type { ReactNode } from "react";
import { listShelf, listShelfCategories, type Shelf } from "@/db/shop/storefront";
import type { ProductCard } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { AskButton } from "./_browser/assistant";
import { CategoryTiles } from "./_ui/category-tiles";
import { Empty } from "./_ui/empty";
import { Link } from "./_ui/link";
import { categoryPath } from "./_ui/paths";
import { ProductGrid } from "./_ui/product-grid";
import { Promises } from "./_ui/promises";
import { readStorefront, type Storefront } from "./_ui/read-storefront";
import { SampleOrder } from "./_ui/sample-order";
import { Section } from "./_ui/section";

export function Hero({ shop, contents, demo, deviceNoun }: Storefront): ReactNode {
  return (
    <section className="grid items-center overflow-hidden rounded-3xl bg-linear-to-br from-[#f6efe6] to-[#e9dccb] md:grid-cols-[6fr_5fr]">
      <div className="p-6 md:p-14 md:pr-0">
        <h1 className="text-[28px] leading-snug font-bold break-keep lg:text-5xl lg:leading-tight">
          {demo?.headline ?? `欢迎光临${shop.settings.name}`}
        </h1>
        <p className="mt-3 text-stone-700 md:mt-5 md:text-lg">
          {demo?.tagline ?? "说说您想买什么，导购帮您挑。"}
        </p>
        <div className="mt-6 flex flex-wrap gap-3 md:mt-8">
          <Link href={contents.devices ? "/devices" : "/products"} className="button-primary">
            {contents.devices ? `按我的${deviceNoun}选` : "逛逛全部商品"}
          </Link>
          <AskButton>问问导购</AskButton>
        </div>
        {demo && <Promises promises={demo.promises} className="mt-6 md:mt-10" />}
      </div>
      {demo && (
        <img
          src={demo.heroImage}
          alt=""
          width={400}
          height={400}
          className="mx-auto -mt-4 w-52 md:mt-0 md:w-[27rem] md:max-w-full"
        />
      )}
    </section>
  );
}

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
