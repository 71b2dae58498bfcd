import { verdictsReader } from "@/db/fit";
import { findProducts } from "@/db/products";
import type { OrderCard } from "@/lib/protocol/parts";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { offerOf } from "@/lib/shop/catalog/offer";
import { formatDate } from "@/lib/shop/time";
import type { Product, Shop } from "@/lib/shop/types";
import { plainText } from "./plain-text";
import type { KnownProduct, KnownVariant } from "./types";

/** Chinese names end in the noun that says what a thing is; its last two characters are enough to know it. */
export function headsOf(names: string[]): string[] {
  return [...new Set(names.flatMap((name) => /\p{Script=Han}{2}$/u.exec(plainText(name))?.[0] ?? []))];
}

function titleHeads(title: string, category: string | null): string[] {
  const longest = title.split(/[\s(（]+/).find((part) => /\p{Script=Han}{3}$/u.test(part)) ?? title;
  return headsOf([longest, ...(category ?? "").split(/[>/]/)]);
}

function variantOf(product: Product, fit: KnownVariant["fit"], now: number): KnownVariant {
  const { priceCents, listPriceCents, inStock } = offerOf(product, now);
  return {
    sku: product.sku,
    labels: (product.variant ?? "")
      .split(/[\s/,，;；]+/)
      .filter(Boolean)
      .map(plainText),
    priceCents,
    listPriceCents,
    inStock: inStock && product.listed,
    stock: product.stock,
    listed: product.listed,
    links: [product.url, product.imageUrl].flatMap((link) => link ?? []),
    universal: product.universal,
    fit,
  };
}

function knownProduct(
  shop: Shop,
  first: Product,
  family: Product[],
  verdictsOf: (sku: string) => KnownVariant["fit"],
): KnownProduct {
  const distinct = (read: (product: Product) => (string | null)[]): string[] =>
    [...new Set(family.flatMap(read))].flatMap((text) => (text ? plainText(text) : []));
  const onSale = family.filter((product) => offerOf(product, shop.now()).listPriceCents !== undefined);
  return {
    sku: first.sku,
    title: first.title,
    category: first.category && plainText(first.category),
    names: distinct(({ title }) => [title]),
    codes: distinct(({ sku, styleCode }) => [sku, styleCode]),
    heads: titleHeads(first.title, first.category),
    naming: distinct((p) => [p.title, p.brand, p.category, p.variant, ...Object.values(p.attributes)]).join(
      "|",
    ),
    description: distinct((p) => [
      p.description?.slice(0, 1000) ?? null,
      ...Object.entries(p.attributes).map((pair) => pair.join(":")),
    ]).join("|"),
    variants: family.map((product) => variantOf(product, verdictsOf(product.sku), shop.now())),
    paidCents: [],
    saleDays: onSale
      .flatMap((product) => [product.saleStartsAt ?? [], product.saleEndsAt ?? []].flat())
      .map((time) => formatDate(time, shop.settings.timeZone)),
  };
}

function soldItem(title: string, sku: string | null): KnownProduct {
  const name = plainText(title);
  const codes = sku ? [plainText(sku)] : [];
  const nothingKnown = {
    sku: null,
    category: null,
    description: "",
    variants: [],
    paidCents: [],
    saleDays: [],
  };
  return { ...nothingKnown, title, names: [name], codes, heads: titleHeads(title, null), naming: name };
}

/** The present records of the products looked up or ordered, each with its variants. */
export async function loadKnownProducts(
  shop: Shop,
  skus: string[],
  orders: OrderCard[],
): Promise<KnownProduct[]> {
  const items = orders.flatMap((order) => order.items);
  const asked = [...new Set([...skus, ...items.flatMap((item) => item.sku ?? [])])];
  const siblings = (await cardsFor(shop, asked)).flatMap((card) => card.variants ?? []).map(({ sku }) => sku);
  const records = await findProducts(shop.db, [...asked, ...siblings]);
  const verdictsOf = await verdictsReader(shop.db);
  const families = new Map<string, [Product, ...Product[]]>();
  for (const record of records) {
    const key = record.styleCode ? `style:${record.styleCode}` : `sku:${record.sku}`;
    families.set(key, [...(families.get(key) ?? []), record] as [Product, ...Product[]]);
  }
  const products = [...families.values()].map((family) => {
    const product = knownProduct(shop, family[0], family, verdictsOf);
    return skus.includes(family[0].sku) ? product : { ...product, sku: null };
  });
  for (const { sku, title, priceCents } of items) {
    let product = products.find(
      (known) => known.variants.some((variant) => variant.sku === sku) || known.title === title,
    );
    if (!product) {
      product = soldItem(title, sku);
      products.push(product);
    }
    if (!product.names.includes(plainText(title))) product.names.push(plainText(title));
    if (priceCents !== null) product.paidCents.push(priceCents);
  }
  return products;
}
