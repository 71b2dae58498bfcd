import { listCategories } from "@/db/shop/products";
import { measuresAmong, type Tally, tally } from "@/db/shop/search/learned";
import { clip } from "@/lib/protocol/text";
import { lastingTitles } from "@/lib/shop/knowledge/entries";
import { mainKinds } from "@/lib/shop/search/vocabulary";
import type { Shop } from "@/lib/shop/types";

const MOST = { kinds: 80, brands: 20, measures: 12, policies: 20 };
/** The share of each list that a small window gets. */
const SMALL_SHARE = 0.2;

/**
 * What the shop sells and can be filtered by. It holds no count, price or stock, and each list is in a fixed order,
 * so that it changes only when the range does.
 */
export async function outlineOf(shop: Shop, tools: string[], small: boolean): Promise<string> {
  const { db } = shop;
  const line = (label: string, all: Pick<Tally, "name">[], most: number): string => {
    const names = [...new Set(all.map(({ name }) => clip(name, 16)).filter(Boolean))];
    const kept = names.slice(0, Math.ceil(most * (small ? SMALL_SHARE : 1))).sort();
    return kept[0] ? `${label}：${kept.join("、")}${names.length > kept.length ? "等" : ""}` : "";
  };
  const categories = await listCategories(db);
  const goods = [
    line("在售", categories[2] ? categories : [...categories, ...(await mainKinds(shop))], MOST.kinds),
    line("品牌", await tally(db, "brands"), MOST.brands),
    line("可筛选排序的参数", await measuresAmong(db, null), MOST.measures),
  ];
  const questions = (await lastingTitles(shop)).map((name) => ({ name }));
  return [
    ...(tools.includes("search_products") ? goods : []),
    tools.includes("search_policies") && !small ? line("店铺说明", questions, MOST.policies) : "",
  ]
    .filter(Boolean)
    .join("\n");
}
