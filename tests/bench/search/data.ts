import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { syllableOf } from "@/db/shop/search/terms";
import { product } from "../../support/catalog";

export interface Query {
  query: string;
  sku: string;
}

export function readProducts(folder: string) {
  const rows = parse<Record<string, string>>(readFileSync(join(folder, "products.csv")), {
    columns: true,
    bom: true,
  });
  return rows.map((row) =>
    product(row.商品编码, row.商品名称, Number(row.价格), { stock: row.库存 ? Number(row.库存) : null }),
  );
}

export function readQueries(folder: string): Query[] {
  const options = { columns: true, bom: true, delimiter: "\t", quote: false, skip_empty_lines: true };
  return parse<Query>(readFileSync(join(folder, "queries.tsv")), options);
}

/** The nth product of a catalogue of any size: the real ones, then copies that borrow the end of another title. */
export function grownProduct(real: ReturnType<typeof readProducts>, n: number) {
  const [own, other] = [real[n % real.length], real[(n * 7919) % real.length]];
  if (n < real.length) return own;
  return {
    ...own,
    sku: `G${n}`,
    title: own.title.slice(0, -4) + other.title.slice(-4),
    priceCents: 500 + ((n * 37) % 99_500),
  };
}

/** The queries with one character changed for another of the same sound, as a pinyin keyboard slips. */
export function withSlips(queries: Query[], titles: string[]): Query[] {
  const bySound = new Map<string, string[]>();
  for (const character of new Set(titles.join("").match(/\p{Script=Han}/gu))) {
    bySound.set(syllableOf(character), [...(bySound.get(syllableOf(character)) ?? []), character]);
  }
  return queries.flatMap(({ query, sku }, n) => {
    const characters = query.match(/\p{Script=Han}/gu) ?? [];
    const right = characters[n % characters.length] ?? "";
    const wrong = bySound.get(syllableOf(right))?.find((character) => character !== right);
    return wrong ? [{ query: query.replace(right, wrong), sku }] : [];
  });
}

/** Queries made from titles: a model number without its hyphens or its last character, and two characters. */
export function modelQueries(products: ReturnType<typeof readProducts>): Query[] {
  return products
    .flatMap(({ title, sku }, n) => {
      const model = /[a-z]+-?\d[a-z\d-]{2,}/i.exec(title)?.[0].toLowerCase();
      const word = /\p{Script=Han}{2}/u.exec(title)?.[0];
      return model && word
        ? [{ query: word + (n % 2 ? model.replaceAll("-", "") : model.slice(0, -1)), sku }]
        : [];
    })
    .filter((_, n) => n % 5 === 0)
    .slice(0, 200);
}
