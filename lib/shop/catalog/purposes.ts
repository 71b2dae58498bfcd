import type { Product } from "@/db/schema/shop/records";

export const PURPOSE_ATTRIBUTE = "用途";

/** The purposes that the owner says a product serves. */
export function purposesOf(product: Product): string[] {
  return (product.attributes[PURPOSE_ATTRIBUTE] ?? "")
    .split(/[|｜、,，]/)
    .map((purpose) => purpose.trim())
    .filter(Boolean);
}
