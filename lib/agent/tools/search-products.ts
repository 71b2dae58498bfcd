import { z } from "zod";
import { listFit } from "@/db/fit";
import { listCategories } from "@/db/products";
import type { Gap } from "@/lib/protocol/trace";
import { readMeasure, searchByMeasure } from "@/lib/shop/search/measures";
import { readNeed } from "@/lib/shop/search/read-need";
import { searchProducts } from "@/lib/shop/search/search-products";
import type { ProductQuery, SearchResult } from "@/lib/shop/types";
import { budgetPhrase, fitPhrase, productFacts, productPhrase } from "./describe-products";
import { choicesOf, type Finding, type ShopContext, shopTool } from "./tool";

export const ROW_SIZE = 4;

export const centsOf = (yuan?: number): number | undefined => (yuan ? Math.round(yuan * 100) : undefined);

function describeMatches(query: ProductQuery, { products, hasMore }: SearchResult): string {
  const [first] = products;
  if (!first) return "符合条件的商品都在上面了。";
  if (query.offset) return `这是另外 ${products.length} 款，详情见卡片。`;
  const budget = budgetPhrase(query);
  const about = `${productPhrase(first)}${first.fit ? `，${fitPhrase(first.fit)}` : ""}。`;
  const within = budget ? `在 ${budget}，` : "";
  if (query.measure) return `${within}按${query.measure.said}为您挑选，第一款${first.reason}：${about}`;
  if (query.sort === "cheapest") return `${within}最便宜的是${about}`;
  if (query.sort === "dearest") return `${within}最贵的是${about}`;
  if (products.length === 1) return `${within}为您找到${about}`;
  return `${within}${hasMore ? "先为您列出" : "为您找到"} ${products.length} 款。第一款是${about}`;
}

async function describeMiss(
  { shop }: ShopContext,
  query: ProductQuery,
  miss: NonNullable<SearchResult["miss"]>,
): Promise<Finding> {
  const { condition, explanation, nearest } = miss;
  const gaps: Gap[] = query.text ? [{ kind: "no_result", query: query.text }] : [];
  if (condition === "device" && query.device) gaps.push({ kind: "unserved_device", device: query.device });
  const skus = nearest.map(({ sku }) => sku);
  const categories = nearest[0] ? [] : (await listCategories(shop.db)).slice(0, 12).map(({ name }) => name);
  return {
    facts: {
      found: 0,
      note: explanation,
      ...(nearest[0] ? { nearest: nearest.map(productFacts) } : { categories }),
    },
    parts: [{ type: "data-products", data: { products: nearest, nearest: nearest[0] && explanation } }],
    sentence: explanation + (nearest[0] ? `最接近的是${productPhrase(nearest[0])}。` : ""),
    choices: choicesOf(...categories.slice(0, 4), condition === "price" && "不限预算"),
    skus,
    state: nearest[0] && { search: query, shown: skus, focus: undefined, topic: "shopping" },
    gaps,
  };
}

/** A row of cards, which 第二个 will count along. */
export function showProducts(
  { products, hasMore }: SearchResult,
  facts: Finding["facts"],
): Omit<Finding, "sentence"> {
  const skus = products.map(({ sku }) => sku);
  return {
    facts: { ...facts, products: products.map(productFacts), hasMore: hasMore || undefined },
    parts: [{ type: "data-products", data: { products, hasMore } }],
    skus,
    state: skus[0] ? { search: undefined, shown: skus, focus: undefined, topic: "shopping" } : undefined,
  };
}

/** Runs a search that is already understood. */
export async function showSearch(context: ShopContext, query: ProductQuery): Promise<Finding> {
  const { shop } = context;
  const { measure, sort = "relevance", device, offset } = query;
  const paged = { limit: ROW_SIZE, ...query };
  const result = await (measure ? searchByMeasure(shop, paged, measure) : searchProducts(shop, paged));
  if (result.miss) return describeMiss(context, query, result.miss);
  const skus = result.products.map(({ sku }) => sku);
  const singled = skus.length === 1 || sort !== "relevance";
  // Products made for particular devices are worth most once the device is known.
  const particular =
    !device && !offset && (await listFit(shop.db, { skus })).some(({ verdict }) => verdict === "no");
  const row = showProducts(result, {
    note: particular ? "这类商品分机型，顾客还没说机型，可以问一下" : undefined,
    budget: budgetPhrase(query),
    order: measure?.said ?? { cheapest: "价格从低到高", dearest: "价格从高到低", relevance: undefined }[sort],
  });
  return {
    ...row,
    sentence: describeMatches(query, result) + (particular ? "告诉我您的机型，我可以只列出适配的。" : ""),
    choices: choicesOf(
      !singled && skus.length > 1 && "对比前两款",
      sort !== "cheapest" && (result.hasMore || skus.length > 1) && "有便宜点的吗",
      budgetPhrase(query) && "不限预算",
    ),
    state: row.state && { ...row.state, search: query, focus: singled ? skus[0] : undefined },
  };
}

export const searchProductsTool = shopTool({
  name: "search_products",
  description: "搜索本店商品，返回价格和库存。",
  input: z.object({
    query: z.string().max(200).describe("商品关键词，可带颜色、材质、机型"),
    maxPrice: z.number().min(0).max(1e9).optional().describe("最高价，元"),
    minPrice: z.number().min(0).max(1e9).optional().describe("最低价，元"),
    category: z.string().max(100).optional(),
    inStock: z.boolean().optional().describe("只看有货"),
    sort: z.enum(["relevance", "cheapest", "dearest"]).optional(),
  }),
  toolset: "products",
  core: true,
  needs: ["products"],
  status: "正在查找商品…",
  async run({ query, maxPrice, minPrice, category, inStock, sort }, context) {
    const { measure, rest } = readMeasure(query);
    const need = await readNeed(context.shop, rest);
    const { device, budget } = context.state;
    const priced = { minPriceCents: centsOf(minPrice), maxPriceCents: centsOf(maxPrice) };
    const merged = {
      ...need.query,
      category: category || need.query.category,
      inStock: inStock || need.query.inStock,
      sort: sort ?? need.query.sort,
    };
    return showSearch(context, {
      ...merged,
      measure,
      // A model that leaves out the shopper's budget or device has not lifted either.
      ...[priced, need.query, merged.sort === "dearest" ? {} : budget].map(priceRange).find(budgetPhrase),
      device: device ?? (need.device?.status === "found" ? need.device.name : undefined),
    });
  },
});

export function priceRange({
  minPriceCents,
  maxPriceCents,
}: Partial<ProductQuery> = {}): Pick<ProductQuery, "minPriceCents" | "maxPriceCents"> {
  return { minPriceCents, maxPriceCents };
}
