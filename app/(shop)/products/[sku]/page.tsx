import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import type { Product } from "@/db/schema/shop/records";
import { listDevices, listFit } from "@/db/shop/fit";
import { findProducts } from "@/db/shop/products";
import type { PageProps } from "@/lib/owner/console/paging";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { companionsOf } from "@/lib/shop/kits/companions";
import { ProductInView } from "../../_browser/assistant";
import { Link } from "../../_ui/link";
import { categoryPath, textParam, unescapeSegment } from "../../_ui/paths";
import { Picture } from "../../_ui/picture";
import { ProductGrid } from "../../_ui/product-grid";
import { readStorefront } from "../../_ui/read-storefront";
import { Section } from "../../_ui/section";
import { BuyBox } from "./buy-box";
import { FitTable } from "./fit-table";

/** Longer descriptions may be cut short beside the price, so they are repeated here in full. */
const SHORT_DESCRIPTION = 70;

export function Specifications({ product }: { product: Product }): ReactNode {
  const { sku, variant, attributes, requires, provides, description } = product;
  const rows = Object.entries({
    商品编码: sku,
    规格: Object.values(attributes).includes(variant ?? "") ? null : variant,
    ...attributes,
    安装在: requires.join(" 或 "),
    提供接口: provides.join("、"),
  }).filter(([, value]) => value);
  return (
    <section className="panel">
      <h2 className="text-lg font-bold">商品详情</h2>
      <dl className="mt-2 divide-y divide-stone-100 text-sm">
        {rows.map(([label, value]) => (
          <div key={label} className="grid grid-cols-[6rem_1fr] gap-3 py-3">
            <dt className="text-stone-600">{label}</dt>
            <dd>{value?.replaceAll("|", "、")}</dd>
          </div>
        ))}
      </dl>
      {description && (description.length > SHORT_DESCRIPTION || description.includes("\n")) && (
        <p className="mt-4 text-sm leading-7 whitespace-pre-line text-stone-700">{description}</p>
      )}
    </section>
  );
}

type Props = PageProps<{ sku: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const [product] = await findProducts((await readStorefront()).shop.db, [(await params).sku]);
  return product?.listed ? { title: product.title } : {};
}

export default async function ProductPage({ params, searchParams }: Props): Promise<ReactNode> {
  const storefront = await readStorefront();
  const { shop, contents, deviceNoun } = storefront;
  const sku = unescapeSegment((await params).sku);
  const asked = textParam((await searchParams).device);
  const device = asked && (await listDevices(shop.db)).find(({ name }) => name === asked)?.name;
  const [product] = await findProducts(shop.db, [sku]);
  const [card] = await cardsFor(shop, [sku], device);
  if (!product || !card) notFound();
  const fit = await listFit(shop.db, { skus: [sku] });
  const companions = await companionsOf(shop, sku, device);

  return (
    <>
      <ProductInView sku={sku} />
      <nav aria-label="当前位置" className="mb-4 flex gap-2 text-sm text-stone-600 *:hover:text-accent">
        <Link href="/products">全部商品</Link>
        {product.category && (
          <>
            /<Link href={categoryPath(product.category)}>{product.category}</Link>
          </>
        )}
      </nav>
      <div className="grid items-start gap-4 md:grid-cols-[5fr_6fr] md:gap-12">
        <Picture
          eager
          src={card.imageUrl}
          alt={card.title}
          className="rounded-3xl border border-stone-200/70 max-md:mx-auto max-md:w-[min(100%,28svh)]"
        />
        <BuyBox product={product} card={card} storefront={storefront} />
      </div>
      <div className="mt-8 grid items-start gap-4 md:mt-12 md:auto-cols-fr md:grid-flow-col md:gap-5">
        <Specifications product={product} />
        {contents.fit && <FitTable product={product} fit={fit} deviceNoun={deviceNoun} />}
      </div>
      {companions.length > 0 && (
        <Section title="搭配推荐">
          <ProductGrid products={companions} withReasons />
        </Section>
      )}
    </>
  );
}
