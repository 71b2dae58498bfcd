import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import { codesOf, fieldsOf, syllableOf } from "@/db/shop/search/terms";

/** A text's syllables, with a dash for each character that has none. */
export function soundOf(text: string): string {
  const sounds: string[] = [];
  for (const character of text) sounds.push(character < "\u3400" ? "-" : syllableOf(character));
  return sounds.join(" ");
}

// Memos of pure functions, which last as long as the database keeps the product in memory.
function memo<T>(read: (product: Product) => T): (product: Product) => T {
  const known = new WeakMap<Product, T>();
  return (product) => {
    const text = known.get(product) ?? read(product);
    known.set(product, text);
    return text;
  };
}

/** Enough to test for a word. A search that finds nothing tests thousands of products, and ranks none. */
export const textOf = memo(fieldsOf);

/** A product's text in every form that a query is compared with. */
export const fullTextOf = memo((product) => {
  const fields = textOf(product);
  return {
    ...fields,
    title: fields.name.split("\n", 1)[0] ?? "",
    compactTitle: compact(product.title),
    sounds: ` ${soundOf(fields.name)} `,
    codes: codesOf(`${fields.name}\n${fields.attributes}`),
    skuCodes: codesOf(normalize(product.sku)),
  };
});

export type ProductText = ReturnType<typeof fullTextOf>;
