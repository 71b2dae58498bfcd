// What an encoder is told of a product. It says what the thing is and is for: codes, prices and banners only blur that.
import { createHash } from "node:crypto";
import { type Database, prepared } from "@/db/connection/database";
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

const statements = prepared(({ $client: client }) => ({
  keys: client
    .prepare(
      "SELECT DISTINCT gloss_key FROM product_traits WHERE gloss_key > ? ORDER BY gloss_key LIMIT 5000",
    )
    .pluck(),
  ids: client.prepare("SELECT product_id FROM product_traits WHERE gloss_key = ? LIMIT ? + 0").pluck(),
}));

/** The keys of all listed products, a page at a time. */
export async function* glossKeyPages({ shop }: Database): AsyncGenerator<number[]> {
  for (let page = statements(shop).keys.all(-1); page[0]; page = statements(shop).keys.all(page.at(-1)))
    yield page as number[];
}

export async function idsWithGloss({ shop }: Database, key: number, limit: number): Promise<number[]> {
  return statements(shop).ids.all(key, limit) as number[];
}
