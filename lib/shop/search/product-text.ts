import { codesOf, fieldsOf } from "@/db/search/terms";
import { compact, normalize } from "../language/normalize";
import type { Product } from "../types";
import { kindsOf, soundOf } from "./kinds";

/** A product's text in every form that a query is compared with. */
export type ProductText = ReturnType<typeof readText>;

function readText(product: Product) {
  const fields = fieldsOf(product);
  const title = fields.name.split("\n", 1)[0] ?? "";
  const kinds = kindsOf(product, title);
  return {
    ...fields,
    title,
    compactTitle: compact(product.title),
    kinds,
    sounds: ` ${soundOf(fields.name)} `,
    kindSounds: kinds.map(soundOf),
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
