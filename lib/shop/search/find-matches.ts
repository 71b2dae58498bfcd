import type { ProductQuery } from "@/db/schema/shop/product-query";
import type { Product } from "@/db/schema/shop/records";
import { findProductsByIds, type Listed } from "@/db/shop/product-lookups";
import { findProducts, listCategories } from "@/db/shop/products";
import { compact } from "@/db/shop/search/normalize";
import { type Selection, selectIds } from "@/db/shop/search/selection";
import { offerOf } from "../catalog/offer";
import { fitReader } from "../fit/check-fit";
import { madeForReader } from "../fit/devices";
import { pricingOf } from "../promotions/pricing";
import type { Shop } from "../shop";
import { formsOf, hasBrand, isModel, wordTest } from "./has-word";
import { looseMatches, matchWords, POOL, type WordMatcher } from "./match-words";
import { foldVariants, spread, styleOf } from "./spread";
import { type Ids, intersect, unite, vocabularyOf } from "./vocabulary";

/** The most products read for one search, which bounds how long it can hold the process. */
const MOST_READ = 1500;
const OUT_OF_STOCK = 0.85;
const FOR_THE_MODEL = 0.3;

type Test = (product: Listed) => boolean;

/** The shop's categories that go by this name, exactly if any does. */
export async function categoriesNamed({ db }: Shop, name: string): Promise<string[]> {
  const all = (await listCategories(db)).map((category) => category.name);
  const exact = all.filter((category) => category === name || compact(category) === compact(name));
  return exact.length > 0 ? exact : all.filter((category) => compact(category).includes(compact(name)));
}

export const isLoose = ({ kind, brands, words, text }: ProductQuery): boolean =>
  !kind && !brands?.[0] && !words?.[0] && !!text;

/** What the index allows, null being the whole catalogue, and the tests that only a product's own text can settle. */
async function narrow(shop: Shop, query: ProductQuery): Promise<{ ids: Ids | null; tests: Test[] }> {
  const { kind, brands = [], words = [], exclude = [] } = query;
  const vocabulary = await vocabularyOf(shop);
  let ids: Ids | null = kind ? await vocabulary.ofKind(kind) : null;
  const among = (found: Ids): Ids => (ids ? intersect(ids, found) : found);
  const tests: Test[] = [];
  if (brands[0]) {
    ids = among(unite(brands.map(vocabulary.mentioning)));
    tests.push((product) => brands.some((brand) => hasBrand(product, brand)));
  }
  for (const word of words) {
    // A model's letters may be run together or apart, so only its numbers narrow the search.
    const forms = isModel(word) ? [word.replace(/[a-z+]+/g, " ")] : formsOf(word);
    const named = among(unite(forms.map(vocabulary.mentioning)));
    // Only where no name has a word do descriptions count.
    ids =
      named[0] || isModel(word) || (word === query.called && !kind)
        ? named
        : (ids ?? vocabulary.describing(word));
    tests.push(wordTest(word, !named[0]));
  }
  for (const word of exclude) {
    const has = vocabulary.brands.has(word) ? (product: Product) => hasBrand(product, word) : wordTest(word);
    tests.push((product) => !has(product));
    // Where too many are ruled out to read past them, the index's word is taken.
    const suspects = among(vocabulary.mentioning(word));
    if (suspects.length < MOST_READ / 2) continue;
    const ruledOut = new Set(suspects);
    const all = ids ?? (await selectIds(shop.db, null, { now: shop.now(), limit: -1 }));
    ids = all.filter((id) => !ruledOut.has(id));
  }
  return { ids, tests };
}

function orderOf({ order, sort }: ProductQuery): Selection["order"] {
  if (order) return { by: order, direction: order.direction };
  return sort === "cheapest" || sort === "dearest"
    ? { direction: sort === "cheapest" ? "lowest" : "highest" }
    : undefined;
}

/** Reads products in the order of `ids` until `wanted` styles have passed. A later batch never reorders an earlier one. */
async function gather(
  shop: Shop,
  ids: number[],
  {
    passes,
    wanted,
    rank,
    loose,
  }: { passes: Test; wanted: number; rank?(batch: Listed[]): Listed[]; loose?: Test },
): Promise<Listed[]> {
  const matches: Listed[] = [];
  for (let at = 0; at < ids.length && new Set(matches.map(styleOf)).size < wanted; at += POOL) {
    const batch = await findProductsByIds(shop.db, ids.slice(at, at + POOL));
    matches.push(...(rank?.(batch.filter(passes)) ?? batch.filter(passes)));
    if (rank && loose && !batch.slice(POOL / 2).some(loose)) break;
  }
  return matches;
}

function ranking(
  shop: Shop,
  query: ProductQuery,
  matcher: WordMatcher | null,
): (batch: Listed[]) => Listed[] {
  const models = query.words?.filter(isModel).map((word) => wordTest(word)) ?? [];
  // A title that has the model only after 适用 is of something that goes with it.
  const isOwn = (product: Listed): boolean => {
    const [title = "", others] = product.title.split(/适[用配]|兼容/);
    return others === undefined || models.every((test) => test({ ...product, title, attributes: {} }));
  };
  const worth = (product: Listed): number =>
    (matcher?.judge(product).score ?? 1) *
    (offerOf(product, shop.now()).inStock ? 1 : OUT_OF_STOCK) *
    (isOwn(product) ? 1 : FOR_THE_MODEL);
  return (batch) => {
    const ranked = foldVariants(batch.sort((a, b) => worth(b) - worth(a)));
    return isLoose(query) ? ranked : spread(shop.db.segmenter, ranked, query);
  };
}

/** At least the first `wanted` products that meet a query, best first, one variant for each style. */
export async function findMatches(shop: Shop, query: ProductQuery, wanted: number): Promise<Listed[]> {
  const { minPriceCents, maxPriceCents, category, inStock, onSale, bounds, device, after = [] } = query;
  const matcher = await matchWords(shop, query.text);
  const { ids: allowed, tests } = await narrow(shop, query);
  const loose = isLoose(query) ? await (matcher && looseMatches(shop, matcher)) : undefined;
  if (loose === null) return [];
  const order = orderOf(query);
  const shown = new Set((await findProducts(shop.db, after)).map(styleOf));
  const passes: Test = (product) =>
    (loose?.accepts(product) ?? true) && !shown.has(styleOf(product)) && tests.every((test) => test(product));
  const likely = loose?.ids ?? (allowed && (matcher && !order ? matcher.inOrder(allowed) : [...allowed]));
  const categories = category ? await categoriesNamed(shop, category) : undefined;
  const selection = {
    now: shop.now(),
    minPriceCents,
    maxPriceCents,
    categories,
    inStock,
    onSale,
    bounds,
    order,
  };
  const payable = (await pricingOf(shop)).payableUpTo(maxPriceCents);
  const rank = order ? undefined : ranking(shop, query, matcher);

  const select = async (fit?: Selection["fit"], keeps = passes): Promise<Listed[]> => {
    const plain =
      likely && !fit && Object.values(selection).filter((value) => value !== undefined).length === 1;
    const ids = plain
      ? likely.slice(0, MOST_READ)
      : await selectIds(shop.db, likely, { ...selection, fit, payable, limit: MOST_READ });
    return gather(shop, ids, { passes: keeps, wanted, rank, loose: loose?.accepts });
  };
  if (!device) return foldVariants(await select());

  const fitting = await select({ device, known: true });
  const fitOf = await fitReader(shop, fitting, device);
  // What is made for the device comes before what fits anything, and that before what fits on a condition.
  const onCondition = (product: Product): number =>
    fitOf(product).verdict === "conditional" ? 2 : Number(product.universal);
  if (!order) fitting.sort((a, b) => onCondition(a) - onCondition(b));
  // With no words to go by, or an order to get right, an unknown product is shown only for want of a known one.
  if (fitting[0] && (order || !likely)) return foldVariants(fitting);
  const madeFor = await madeForReader(shop, device);
  const unknown = await select(
    { device, known: false },
    (product) => passes(product) && madeFor(product) !== "others",
  );
  const named = (product: Product): number => Number(madeFor(product) === "this");
  return foldVariants([...fitting, ...(order ? unknown : unknown.sort((a, b) => named(b) - named(a)))]);
}
