import type { Segmenter } from "@/db/connection/database";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { SHORT_VALUE } from "@/db/shop/search/terms";
import { splitHeader, traitsOf } from "@/db/shop/search/traits";
import { formatQuantity } from "@/db/shop/search/units";
import { cutText } from "@/lib/protocol/text";
import { attributeText } from "../catalog/passages";
import { normalize } from "../language/normalize";
import { formsOf } from "./has-word";
import { textOf } from "./product-text";

const LONGEST_QUOTE = 30;

/** What in a product's record meets the conditions asked for, where its title does not already show it. */
export function reasonFor(segmenter: Segmenter, product: Product, query: ProductQuery): string | undefined {
  const attributes = Object.entries(product.attributes).filter(([, value]) => value.length <= SHORT_VALUE);
  const told = ([header, value]: [string, string]): string => attributeText(header, value).join(" ");
  const figures = [query.order ?? [], query.bounds ?? []].flat().flatMap(({ names, unit }) => {
    const stated = attributes.find(([header]) => names.includes(splitHeader(header).name));
    const titled = stated
      ? undefined
      : traitsOf(segmenter, product).measures.find((each) => each.unit === unit);
    return stated ? told(stated) : titled ? formatQuantity(titled) : [];
  });
  const features = (query.words ?? []).flatMap((word) => {
    const holds = (text: string): boolean => formsOf(word).some((form) => normalize(text).includes(form));
    if (holds(textOf(product).title)) return [];
    const stated = attributes.find(([header, value]) => holds(value) || holds(header));
    const clause = product.description?.split(/[，。；！\n】]/).find(holds);
    return stated ? told(stated) : clause === undefined ? [] : cutText(clause.trim(), LONGEST_QUOTE);
  });
  return [...new Set([...figures, ...features])].join(" · ") || undefined;
}
