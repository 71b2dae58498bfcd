import { z } from "zod";
import type { ProductQuery } from "@/db/schema/shop/product-query";
import { resolveDevice } from "@/lib/shop/fit/devices";
import { categoriesNamed } from "@/lib/shop/search/find-matches";
import { readWishes } from "@/lib/shop/wishes/read-wishes";
import { isSameKind } from "../read/carry-over";
import { unsettledDevice } from "./settle-device";
import { showSearch } from "./show-search";
import { type ShopContext, shopTool } from "./tool";

export const centsOf = (yuan?: number): number | undefined => (yuan ? Math.round(yuan * 100) : undefined);

const input = z.object({
  query: z.string().max(200).describe("商品类别，可带品牌、型号、颜色、材质"),
  maxPrice: z.number().min(0).max(1e9).optional().describe("最高价，元；0 为不限"),
  minPrice: z.number().min(0).max(1e9).optional().describe("最低价，元"),
  category: z.string().max(100).optional(),
  inStock: z.boolean().optional().describe("只看有货"),
  sort: z.enum(["relevance", "cheapest", "dearest", "lowest", "highest"]).optional(),
  sortBy: z.string().max(40).optional().describe("lowest、highest 所按的参数名"),
  spec: z.string().max(100).optional().describe("参数条件，如：重量500g以内，容量2L"),
  exclude: z.string().max(100).optional().describe("要排除的词，空格分隔"),
  device: z.string().max(100).optional().describe("机型；「不限」为不按机型筛选"),
  more: z.boolean().optional().describe("跳过已看过的"),
});

/** The arguments as one query. Words are read as a shopper's are, so a model need not know how the shop writes them. */
async function queryOf({ shop, state, hinted = [] }: ShopContext, call: z.output<typeof input>) {
  const { sort, sortBy, spec, exclude = "", category } = call;
  const shelved = category && (await categoriesNamed(shop, category))[0] ? category : undefined;
  const graded =
    sort === "lowest" || sort === "highest" ? `${sortBy ?? "价格"}最${sort === "lowest" ? "小" : "大"}` : "";
  const unwanted = exclude.split(/[\s,，、|]+/).flatMap((word) => (word ? `不要${word}` : []));
  const said = [shelved ? "" : category, call.query, spec, graded, ...unwanted].filter(Boolean).join("，");
  const { wishes, device, terms } = await readWishes(shop, said, undefined, true);
  const read: ProductQuery = wishes[0]?.query ?? {
    text: terms.some(({ product }) => product) || !device ? call.query : "",
  };
  // A call that leaves out the budget for this kind of thing has not lifted it.
  const earlier = [...hinted, state.search ?? []]
    .flat()
    .find((other) => !other.kind || isSameKind(other, read));
  const priced = {
    minPriceCents: call.minPrice && centsOf(call.minPrice),
    maxPriceCents: call.maxPrice && centsOf(call.maxPrice),
  };
  const budget = [priced, read, earlier].find(
    (each) => (each?.maxPriceCents ?? each?.minPriceCents) !== undefined,
  );
  const query: ProductQuery = {
    ...read,
    category: shelved,
    inStock: call.inStock || read.inStock,
    sort: sort === "cheapest" || sort === "dearest" ? sort : read.sort,
    minPriceCents: budget?.minPriceCents || undefined,
    maxPriceCents: budget?.maxPriceCents || undefined,
    after: call.more ? (state.search?.after ?? state.shown) : undefined,
  };
  return { query, device };
}

export const searchProductsTool = shopTool({
  name: "search_products",
  description: "搜索本店商品，返回价格和库存。",
  input,
  toolset: "products",
  core: true,
  needs: ["products"],
  status: "正在查找商品…",
  async run(call, context) {
    const { query, device: inQuery } = await queryOf(context, call);
    if (/^(?:不限|无|none)$/i.test(call.device ?? "")) return showSearch(context, query);
    const match = call.device ? await resolveDevice(context.shop, call.device) : inQuery;
    if (match?.status === "ambiguous") return unsettledDevice(match, { search: query });
    const named = match?.status === "found" ? match.name : match?.said;
    return showSearch(context, {
      ...query,
      device: named ?? context.hinted?.[0]?.device ?? context.state.device,
    });
  },
});
