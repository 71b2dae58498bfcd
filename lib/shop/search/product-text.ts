import type { Product } from "@/db/schema/shop/records";
import { compact, normalize } from "@/db/shop/search/normalize";
import { codesOf, fieldsOf, syllableOf } from "@/db/shop/search/terms";

/** A product's text in every form that a query is compared with. */
export type ProductText = ReturnType<typeof readText>;

/** A text's syllables, with a dash for each character that has none. */
export function soundOf(text: string): string {
  const sounds: string[] = [];
  for (const character of text) sounds.push(character < "\u3400" ? "-" : syllableOf(character));
  return sounds.join(" ");
}

function readText(product: Product) {
  const fields = fieldsOf(product);
  return {
    ...fields,
    title: fields.name.split("\n", 1)[0] ?? "",
    compactTitle: compact(product.title),
    sounds: ` ${soundOf(fields.name)} `,
    codes: codesOf(`${fields.name}\n${fields.attributes}`),
    skuCodes: codesOf(normalize(product.sku)),
  };
}

// A memo of a pure function, which lasts as long as the database keeps the product in memory.
const texts = new WeakMap<Product, ProductText>();

export function textOf(product: Product): ProductText {
  const text = texts.get(product) ?? readText(product);
  texts.set(product, text);
  return text;
}
