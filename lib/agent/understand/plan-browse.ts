import { listFit } from "@/db/fit";
import { findProducts, listCategories } from "@/db/products";
import { PURPOSE_ATTRIBUTE, purposesOf } from "@/lib/shop/catalog/purposes";
import { normalize } from "@/lib/shop/language/normalize";
import { wordsOf } from "@/lib/shop/language/words";
import { categoriesNamed } from "@/lib/shop/search/find-matches";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { ProductQuery } from "@/lib/shop/types";
import { productPhrase } from "../tools/describe-products";
import { ROW_SIZE, searchProductsTool, showProducts } from "../tools/search-products";
import type { Lookup, Reading } from "./plan";
import { freshSearch, withConversation } from "./plan-search";

const CATEGORIES_TRIED = 20;

/** One row that holds the best of several searches. */
function mixedRow(reading: Reading, queries: ProductQuery[], each: number): Lookup {
  const { shop } = reading.context;
  const input = queries.map((query) => withConversation(reading, query));
  const run = async () => {
    const results = await Promise.all(input.map((query) => searchProducts(shop, { ...query, limit: each })));
    const found = results.flatMap((result) => result.products);
    const wish = input[0]?.text ? undefined : { ...input[0], text: "", category: undefined };
    // A shopper who is only looking round has no use for parts made for somebody else's device.
    const rows = wish && !wish.device ? await listFit(shop.db, { skus: found.map(({ sku }) => sku) }) : [];
    const general = found.filter(({ sku }) => !rows.some((row) => row.sku === sku && row.verdict === "no"));
    const products = (general[0] ? general : found).slice(0, ROW_SIZE);
    if (!products[0]) return freshSearch(reading).run();
    const misses = input.flatMap(({ text }, index) => (text && results[index]?.miss?.explanation) || []);
    const finding = showProducts({ products, hasMore: false }, { note: misses.join("") || undefined });
    return {
      ...finding,
      state: { ...finding.state, search: wish },
      sentence: `为您挑了这几款：${products.map(productPhrase).join("；")}。${misses.join("")}`,
    };
  };
  return { tool: searchProductsTool, input, run };
}

/** 电池和充电器 asks for two kinds of goods, and gets both. */
export async function searchEachKind(reading: Reading): Promise<Lookup | undefined> {
  const { context, text, need } = reading;
  const sides = text.split(/和|跟|、|还有|以及/);
  if (
    sides.length < 2 ||
    sides.length > ROW_SIZE ||
    need.query.sort ||
    (await categoriesNamed(context.shop, text))[0]
  )
    return undefined;
  const needs = await Promise.all(sides.map((side) => readNeed(context.shop, side)));
  // 和田玉 and 高跟鞋 leave a scrap on one side.
  if (
    !needs.every(({ namesProduct, query }) => namesProduct && query.text.length > 1) ||
    need.query.text.match(/和|跟/)
  )
    return undefined;
  return mixedRow(
    reading,
    needs.map(({ query }) => ({ ...need.query, text: query.text })),
    Math.floor(ROW_SIZE / sides.length),
  );
}

/** Products for a purpose that the owner has named and the message mentions. */
export async function searchByPurpose(reading: Reading): Promise<Lookup | undefined> {
  const { context, need } = reading;
  const { shop } = context;
  for (const word of wordsOf(need.query.text)
    .filter(({ length }) => length > 1)
    .slice(0, 6)) {
    const { products } = await searchProducts(shop, { text: word, limit: 3 });
    const records = await findProducts(
      shop.db,
      products.map(({ sku }) => sku),
    );
    const purpose = records.flatMap(purposesOf).find((each) => normalize(each) === word);
    if (purpose) return browse(reading, { [PURPOSE_ATTRIBUTE]: purpose });
  }
  return undefined;
}

/** A look across the shop: one product from each of its categories, rather than a row of one kind. */
export async function browse(reading: Reading, attributes?: ProductQuery["attributes"]): Promise<Lookup> {
  const categories = (await listCategories(reading.context.shop.db)).slice(0, CATEGORIES_TRIED);
  const query = {
    ...reading.need.query,
    text: "",
    inStock: true,
    attributes: attributes ?? reading.need.query.attributes,
  };
  const whole = { ...reading, need: { ...reading.need, query } };
  return categories.length < 2
    ? freshSearch(whole)
    : mixedRow(
        whole,
        categories.map(({ name }) => ({ ...query, category: name })),
        1,
      );
}
