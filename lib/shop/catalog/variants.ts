// Which size or colour a shopper's words pick.
import type { Product } from "@/db/schema/shop/records";
import { findVariants } from "@/db/shop/product-lookups";
import { normalize } from "@/db/shop/search/normalize";
import { parseNumber } from "../language/numerals";
import { HUE } from "../search/has-word";
import type { Shop } from "../shop";

/** With numerals as digits and 块装 as 块, so that a label and a shopper's words meet. */
const plain = (text: string): string =>
  normalize(text).replace(
    /[一二两三四五六七八九十百]+(?=[米寸升瓦码块拖支包盒斤克])|单(?=[块个只支]装)/g,
    (run) => `${parseNumber(run) ?? 1}`,
  );

/** The ways to say one word of a label, the fullest first: 钛灰 or 灰, 77mm or 77, 左手款 or 左手. */
function waysToSay(word: string): string[] {
  const stem = word.replace(/(?<=.)(?:颜?色|[码号款装版])$/, "");
  return [word, stem, new RegExp(`${HUE}$`).exec(stem)?.[0], /^\d[\d.]+/.exec(word)?.[0]].filter(
    (way) => way !== undefined,
  );
}

function holds(text: string, words: string): boolean {
  const isCode = (character = ""): boolean => /[a-z\d.]/.test(character);
  const pieces = text.split(words);
  return pieces.slice(1).some((after, at) => {
    const before = pieces[at] ?? "";
    const joined = (isCode(words[0]) && isCode(before.at(-1))) || (isCode(words.at(-1)) && isCode(after[0]));
    return !joined && !/(?:不要|别|除了)$/.test(before);
  });
}

/** The variants whose labels the text says most of; all of them when it says nothing that tells them apart. */
export function variantsNamed(variants: Product[], text: string): Product[] {
  const said = plain(text);
  const scores = variants.map(({ variant, sku }) =>
    holds(said, normalize(sku))
      ? Infinity
      : plain(variant ?? "")
          .split(/[\s/|,、;:+]+/)
          .reduce(
            (sum, word) => sum + (waysToSay(word).find((way) => way && holds(said, way))?.length ?? 0),
            0,
          ),
  );
  return variants.filter((_, at) => scores[at] === Math.max(...scores));
}

/** The product's listed sizes and colours, itself included. */
export async function variantsOf({ db }: Shop, product: Product): Promise<Product[]> {
  const variants = product.styleCode ? await findVariants(db, [product.styleCode]) : [];
  return variants[0] ? variants : [product];
}
