import type { Product } from "@/db/schema/shop/records";
import { findVariants } from "@/db/shop/product-lookups";
import { findProducts } from "@/db/shop/products";
import type { ProductCard } from "@/lib/protocol/parts";
import { fitReader } from "../fit/check-fit";
import { pricingOf } from "../promotions/pricing";
import type { Shop } from "../shop";
import { PURPOSE_ATTRIBUTE, purposesOf } from "./purposes";

const REASON_LENGTH = 28;

/** A few of the owner's own facts about a product. */
function reasonOf(product: Product): string | undefined {
  const facts = Object.entries(product.attributes)
    .filter(([name, value]) => name !== PURPOSE_ATTRIBUTE && value && name.length + value.length <= 14)
    .filter(([, value]) => !`${product.title} ${product.variant}`.includes(value))
    .slice(0, 2)
    .map(([name, value]) => `${name} ${value.replaceAll("|", "、")}`);
  const purposes = purposesOf(product).slice(0, 2);
  if (purposes.length > 0) facts.push(`适合${purposes.join("、")}`);
  const opening = product.description?.split(/[。！!；;\n]/)[0]?.trim() ?? "";
  return facts.join(" · ") || (opening.length <= REASON_LENGTH && opening) || undefined;
}

/** Cards for products already in hand. */
export async function toCards(shop: Shop, products: Product[], device?: string): Promise<ProductCard[]> {
  const { offerOf } = await pricingOf(shop);
  const siblings = await findVariants(
    shop.db,
    products.flatMap(({ styleCode }) => styleCode ?? []),
  );
  const fitOf = device ? await fitReader(shop, [...products, ...siblings], device) : undefined;
  return products.map((product) => {
    const fit = fitOf?.(product);
    // A card has one fit badge, so it offers only the variants of which that badge is true.
    const variants = siblings
      .filter(
        (sibling) => sibling.styleCode === product.styleCode && fitOf?.(sibling).verdict === fit?.verdict,
      )
      .map((sibling) => ({
        ...offerOf(sibling),
        label: sibling.variant ?? sibling.sku,
        ...(fitOf && fitOf(sibling).note !== fit?.note && { fit: fitOf(sibling) }),
      }));
    const reason = reasonOf(product);
    return {
      ...offerOf(product),
      title: product.title,
      ...(variants.length > 1 && { variants }),
      ...(fit && { fit }),
      ...(reason && { reason }),
    };
  });
}

/** Cards for the listed products among these SKUs, in order. With a device, each carries its verdict. */
export async function cardsFor(shop: Shop, skus: string[], device?: string): Promise<ProductCard[]> {
  const listed = (await findProducts(shop.db, skus)).filter((product) => product.listed);
  return toCards(shop, listed, device);
}
