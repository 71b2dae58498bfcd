import { findProducts } from "@/db/products";
import { fieldsOf } from "@/db/search/terms";
import { cardsFor } from "@/lib/shop/catalog/cards";
import { findProduct } from "@/lib/shop/catalog/find-product";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import { SMALL_TALK } from "@/lib/shop/language/talk";
import { wordsOf } from "@/lib/shop/language/words";
import { categoriesNamed } from "@/lib/shop/search/find-matches";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { ProductQuery } from "@/lib/shop/types";
import { budgetPhrase, productPhrase } from "../tools/describe-products";
import { priceRange, ROW_SIZE, searchProductsTool, showProducts, showSearch } from "../tools/search-products";
import { type Finding, remark } from "../tools/tool";
import * as cues from "./cues";
import type { Lookup, Reading } from "./plan";
import { subjectOf } from "./references";

const definedOf = <T extends object>(value: T): Partial<T> =>
  Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Partial<T>;

function search({ context }: Reading, wanted: ProductQuery, final = false): Lookup {
  const query = { ...wanted, device: context.state.device ?? wanted.device };
  return {
    tool: searchProductsTool,
    input: query,
    run: async () => ({ ...(await showSearch(context, query)), final }),
  };
}

/** A query under the conversation's device and budget. A budget holds until it is lifted, but only its ceiling carries over to other goods. */
export function withConversation({ context: { state } }: Reading, query: ProductQuery): ProductQuery {
  const ceiling = query.sort === "dearest" ? undefined : state.budget?.maxPriceCents;
  const carried = state.shown ? { maxPriceCents: ceiling } : { ...state.budget, maxPriceCents: ceiling };
  return { ...query, ...(budgetPhrase(query) ? {} : carried), device: state.device ?? query.device };
}

/** A search for what the message names. */
export const freshSearch = (reading: Reading): Lookup =>
  search(reading, withConversation(reading, reading.need.query));

/** In 能装甲的乙 the goods are 乙, however rare the word 甲. */
export async function searchForHead(reading: Reading): Promise<Lookup> {
  const { context, text, need } = reading;
  const head = need.query.text.split(" ").at(-1) ?? "";
  const described =
    head !== need.query.text && text.includes(`的${head}`) && (await categoriesNamed(context.shop, head))[0];
  const others = need.query.text.slice(0, -head.length).trim();
  const isOtherKind = described && (await categoriesNamed(context.shop, others))[0];
  return freshSearch(
    isOtherKind ? { ...reading, need: { ...need, query: { ...need.query, text: head } } } : reading,
  );
}

/** The last search, or on a product's page a search for its like. */
async function lastSearch({ context: { shop, state } }: Reading): Promise<ProductQuery | undefined> {
  const subject = subjectOf(state);
  if (state.search && (!subject || state.shown?.includes(subject)))
    return { ...state.search, offset: undefined };
  const product = subject ? await findProduct(shop, subject) : null;
  if (!product) return undefined;
  const [madeFor] = (await deviceMatcher(shop))(product.title);
  const device = madeFor?.status === "found" ? madeFor.name : undefined;
  return product.category
    ? { text: "", category: product.category, device }
    : { text: product.title, device };
}

/** The last search again, changed as the message asks: 查看更多, 便宜点的, 黑色的呢, 那三百以内呢. */
export async function refineSearch(reading: Reading): Promise<Lookup | undefined> {
  const { context, text, need } = reading;
  const { shop, state } = context;
  if (cues.MORE.test(text) && state.search) {
    return search(reading, { ...state.search, offset: (state.search.offset ?? 0) + ROW_SIZE }, true);
  }
  const { text: _words, ...conditions } = definedOf(need.query);
  const last =
    (need.query.sort || need.query.onSale) && cues.WHOLE_SHOP.test(text)
      ? undefined
      : await lastSearch(reading);
  const sameGoods = !need.namesProduct || !!last?.text.includes(need.query.text);
  const direction = cues.CHEAPER.test(text) ? -1 : cues.DEARER.test(text) ? 1 : 0;
  const subject = subjectOf(state);

  if (direction && last && subject && sameGoods && !budgetPhrase(need.query)) {
    const [card] = await cardsFor(shop, [subject]);
    const step =
      card &&
      (direction < 0
        ? { minPriceCents: undefined, maxPriceCents: card.priceCents - 100 }
        : { minPriceCents: card.priceCents + 100, maxPriceCents: undefined });
    const lookup = search(reading, { ...last, ...conditions, ...step, sort: undefined });
    const run = async (): Promise<Finding> => {
      const finding = await lookup.run();
      return finding.gaps
        ? remark(`符合条件的商品里，没有比「${card?.title}」更${direction < 0 ? "便宜" : "贵"}的了。`)
        : finding;
    };
    return { ...lookup, run };
  }
  if (need.namesProduct) return undefined;
  const changed =
    budgetPhrase(conditions) ||
    conditions.sort ||
    conditions.attributes ||
    conditions.measure ||
    conditions.onSale ||
    conditions.exclude?.[0] ||
    cues.NO_BUDGET.test(text) ||
    need.device;
  if (!changed || !(last || conditions.sort || conditions.onSale)) return undefined;
  return search(reading, {
    text: "",
    ...last,
    ...conditions,
    ...priceRange(conditions.sort === "dearest" && !last ? conditions : state.budget),
    attributes: { ...last?.attributes, ...conditions.attributes },
    exclude: [...(last?.exclude ?? []), ...(conditions.exclude ?? [])],
  });
}

/** The last search, kept to the products whose text has one of the message's words: 要能放电脑的. */
export async function narrowSearch(reading: Reading): Promise<Lookup | undefined> {
  const { context, text, need } = reading;
  const { shop, state } = context;
  const words = wordsOf(need.query.text).filter((word) => word.length > 1 && !SMALL_TALK.test(word));
  if (!state.search || !words[0] || !/的[吗呢]?$/.test(text)) return undefined;
  const { products } = await searchProducts(shop, { ...state.search, offset: 0, limit: 20 });
  const records = await findProducts(
    shop.db,
    products.map(({ sku }) => sku),
  );
  const having = records.filter((product) =>
    words.some((word) => Object.values(fieldsOf(product)).join().includes(word)),
  );
  const kept = products.filter(({ sku }) => having.some((product) => product.sku === sku)).slice(0, ROW_SIZE);
  if (!kept[0]) return undefined;
  const sentence = `商品介绍里提到这一点的有：${kept.map(productPhrase).join("；")}。`;
  const finding = showProducts(
    { products: kept, hasMore: false },
    {
      descriptions: having
        .slice(0, ROW_SIZE)
        .map(({ sku, description }) => `${sku}：${description?.slice(0, 120)}`),
    },
  );
  return {
    tool: searchProductsTool,
    input: { ...state.search, mentioning: words },
    run: async () => ({ ...finding, sentence, state: { ...finding.state, search: state.search } }),
  };
}
