import type { Database } from "@/db/connection/database";
import { categoryScope } from "@/db/shop/knowledge";
import { findProducts, listCategories } from "@/db/shop/products";
import { categoryScopes } from "@/lib/shop/knowledge/entries";
import { InputProblem, quoted } from "../problems";

type Scope = { skus: string[]; categories: string[] };

/** Gives a function that refuses a SKU that the shop lacks, and names the categories that hold nothing on sale. */
export async function scopeChecker(db: Database, skus: string[]): Promise<(scope: Scope) => string[]> {
  const known = new Set((await findProducts(db, skus)).map(({ sku }) => sku));
  const shelves = new Set((await listCategories(db)).flatMap(({ name }) => categoryScopes(name)));
  return ({ skus, categories }) => {
    const unknown = skus.find((sku) => !known.has(sku));
    if (unknown !== undefined) {
      const advice = /[,，、;；\s]/.test(unknown) ? "多个编码请用 | 分隔" : "请先导入商品";
      throw new InputProblem(`没有编码为${quoted(unknown)}的商品，${advice}。`, 0, "商品编码");
    }
    return categories.filter((name) => !shelves.has(categoryScope(name)));
  };
}
