// Which products a question about warranty, installation and the like is about.

import type { Product } from "@/db/schema/shop/records";
import { findProducts } from "@/db/shop/products";
import { compact, normalize } from "@/db/shop/search/normalize";
import { isTopic, TOPICS } from "@/lib/shop/knowledge/topics";
import type { Subject } from "@/lib/shop/meaning/gist";
import { ownOrderCards } from "@/lib/shop/orders/look-up-order";
import { isModel } from "@/lib/shop/search/has-word";
import { around } from "@/lib/shop/wishes/terms";
import type { ProductHits } from "../search-wishes";
import { subjectOf } from "../state";
import type { TurnContext } from "../tools/tool";
import type { Reading } from "./read-message";

const MOST_AT_HAND = 3;

/** The open order's items, if the shopper may see it; of several, those that the message names. */
async function orderedProducts({ shop, state, turn }: TurnContext, { terms }: Reading): Promise<Product[]> {
  const order = (await ownOrderCards(shop, turn.shopper)).find(({ orderNo }) => orderNo === state.orderNo);
  const all = await findProducts(shop.db, order?.items.flatMap(({ sku }) => sku ?? []) ?? []);
  const named = all.filter(({ title }) => terms.some(({ kind }) => kind && normalize(title).includes(kind)));
  return named[0] ? named : all;
}

/** Whether a wish is for other goods: a brand or model that this record lacks, or a kind that its words on the topic do. */
function namesOther({ wish, result }: ProductHits, topic: Subject, product?: Product): boolean {
  const { kind, brands = [], words = [] } = wish.query;
  const lines = Object.entries(product?.attributes ?? {}).map((line) => line.join(" "));
  const lacks = (name: string, some: string[]): boolean =>
    !compact(`${product?.title}|${product?.category}|${some}`).includes(compact(name));
  const onTopic = lines.filter((line) => !isTopic(topic) || TOPICS[topic].test(line));
  const isOther =
    (!!kind && lacks(kind, onTopic)) ||
    [...brands, ...words.filter(isModel)].some((name) => lacks(name, lines));
  return !wish.faint && !result.miss && isOther;
}

/** A kind that follows a preposition, as in 离灶台多远, only places the product that is asked about. */
const isLandmark = ({ wish }: ProductHits, { terms }: Reading): boolean =>
  !wish.query.brands &&
  [...wish.terms].some((term) => term.kind && /[跟和与离距在到靠挨]近?着?$/.test(around(terms, term)[0]));

/** Those that the message picks out or names, else the opened order's, else the one last spoken of or on the page. */
export async function productsAtHand(
  context: TurnContext,
  reading: Reading,
  hits: ProductHits[],
  topic: Subject,
): Promise<Product[]> {
  const { shop, state } = context;
  if (reading.missing) return [];
  const ordered = state.orderNo && state.topic === "service" ? await orderedProducts(context, reading) : [];
  const left = state.topic === "service" && !state.pageSku && !state.focus;
  const pointed = reading.picked[0] ? reading.picked : left ? [] : [subjectOf(state) ?? []].flat();
  const picksOut = reading.terms.some(({ product }) => product);
  const known = ordered[0] && !picksOut ? ordered : await findProducts(shop.db, pointed);
  const others = picksOut
    ? []
    : hits
        .filter((hit) => !(known[0] && isLandmark(hit, reading)))
        .filter((hit) => (known[0] ? known : [undefined]).every((one) => namesOther(hit, topic, one)));
  const named = await findProducts(
    shop.db,
    others.flatMap(({ result }) => result.products[0]?.sku ?? []),
  );
  return (named[0] ? named : known).slice(0, MOST_AT_HAND);
}
