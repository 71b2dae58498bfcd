// What an encoder is told of a product. It says what the thing is and is for: codes, prices and banners only blur that.

import { createHash } from "node:crypto";
import { gt, lte, sql } from "drizzle-orm";
import type { Database } from "@/db/connection/database";
import { prepared } from "../../connection/statements";
import { productTraits } from "../../schema/shop/catalog";
import type { Searchable } from "./terms";

const OPENING = 80;

export function glossOf({ title, category, description }: Searchable): string {
  const name = title.replace(/【[^】]{0,30}】|（[^）]{0,30}）|[a-z.*/-]{0,20}\d[a-z\d.*/-]{0,20}/gi, " ");
  const sentences = (description ?? "")
    .slice(0, 600)
    .replace(/【[^】]{0,30}】/g, "")
    .split(/[。；\n]/);
  const opening = sentences.filter((sentence) => !/\d\s?元/.test(sentence)).join("");
  return [category && !name.includes(category) ? `${category} ${name}` : name, opening.slice(0, OPENING)]
    .map((part) => part.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .join("，")
    .toWellFormed();
}

/** Vectors are stored by their text, so that only a changed text is encoded again. */
export const keyOfText = (text: string): number => createHash("sha1").update(text).digest().readUIntBE(0, 6);

const { glossKey, productId } = productTraits;

/** The keys of all listed products, a page at a time. */
export async function* glossKeyPages({ shop }: Database): AsyncGenerator<number[]> {
  for (let last = -1; ; ) {
    const rows = shop.selectDistinct({ glossKey }).from(productTraits).where(gt(glossKey, last));
    const page: number[] = (await rows.orderBy(sql`${glossKey} nulls first`).limit(5000).values()).flat();
    if (page.length === 0) return;
    last = page.at(-1) as number;
    yield page;
  }
}

const selectIds = prepared((shop) => {
  const place = sql<number>`row_number() over (partition by ${glossKey} order by ${productId})`.as("place");
  const ranked = shop
    .select({ glossKey, productId, place })
    .from(productTraits)
    .where(shop.among(glossKey, sql.placeholder("keys")))
    .as("ranked");
  return shop
    .select()
    .from(ranked)
    .where(lte(ranked.place, sql.placeholder("limit")))
    .orderBy(ranked.productId)
    .prepare();
});

/** By key, the first ids of the products that have each of these glosses. */
export async function idsWithGlosses(
  { shop }: Database,
  keys: number[],
  limit: number,
): Promise<Map<number, number[]>> {
  const found = new Map<number, number[]>(keys.map((key) => [key, []]));
  for (const [key, id] of await selectIds(shop).values({ keys, limit })) found.get(key)?.push(id);
  return found;
}
