// A passage may be on the very topic, and still be about another place, another fault or another product.
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Product } from "@/db/schema/shop/records";
import { findProducts } from "@/db/shop/products";
import { normalize } from "@/db/shop/search/normalize";
import { vocabularyOf } from "../search/vocabulary";
import type { Shop } from "../shop";
import { findThings } from "../wishes/find-things";
import { readTerms } from "../wishes/terms";
import type { ReadPassage, Text } from "./read-text";

const meet = (some: string[], others: string[]): boolean => some.some((one) => others.includes(one));

/** `asked.codes` holds none of the product at hand's own. */
export function isOfOtherPlaceOrCode(
  { own, heading, body }: ReadPassage,
  asked: Text,
  ofFault: boolean,
): boolean {
  const told = { places: [...heading.places, ...body.places], codes: [...heading.codes, ...body.codes] };
  const otherPlace = own.places[0] && !meet(asked.places, told.places);
  return !!otherPlace || (!!asked.codes[0] && (ofFault || !!own.codes[0]) && !meet(asked.codes, told.codes));
}

/** The products, models and kinds of goods that a text names. */
async function goodsIn(shop: Shop, text: string) {
  const known = await shop.db.learned("goods-named", async () => {
    const memoMethod = async (key: string) => {
      // One question may need many titles read, and in a large shop each takes a search.
      await setImmediate();
      const vocabulary = await vocabularyOf(shop);
      const terms = await findThings(vocabulary, await readTerms(shop, key), false);
      const named = terms.flatMap(({ product }) => product?.sku ?? []);
      return {
        titles: (await findProducts(shop.db, named)).map(({ title }) => title),
        models: terms.flatMap(({ tag, known, text }) =>
          tag === "eng" && known && /^[a-z].*\d/.test(text) ? text : [],
        ),
        kinds: terms.flatMap(({ kind, rest }) => (kind?.[1] && !rest && vocabulary.isKind(kind) ? kind : [])),
      };
    };
    return new LRUCache<string, ReturnType<typeof memoMethod>>({ max: 1000, memoMethod });
  });
  return known.memo(text);
}

/** An entry for the whole shop whose title names goods holds only for those. */
export async function isOfOtherGoods(
  shop: Shop,
  title: string,
  asked: Text,
  product?: Product,
): Promise<boolean> {
  const { titles, models, kinds } = await goodsIn(shop, title);
  if (titles[0]) return !titles.some((one) => one === product?.title || asked.plain.includes(normalize(one)));
  const said = `${asked.plain} ${normalize(`${product?.title} ${product?.category}`)}`;
  const lacks = (names: string[]): boolean => !!names[0] && !names.some((name) => said.includes(name));
  if (lacks(models) || !lacks(kinds)) return lacks(models);
  if (product) return true;
  // 热水器 may be the 电热水器 of the title.
  const named = (await goodsIn(shop, asked.plain)).kinds;
  return !!named[0] && !named.some((broad) => kinds.some((kind) => kind.endsWith(broad)));
}
