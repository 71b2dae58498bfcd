import { createHash } from "node:crypto";
import type { Database } from "@/db/connection/database";
import type { Product } from "@/db/schema/shop/records";
import { findVariants } from "@/db/shop/product-lookups";
import { findProducts } from "@/db/shop/products";
import type { NativeRow } from "../layouts/types";
import { variantParts } from "../layouts/variant-columns";
import type { Warn } from "../types";

const BATCH = 4000;

interface Variant {
  row: NativeRow;
  /** The code in the file, and the one that the row gets if others share it. */
  code: string;
  ownCode: string;
  parts: string[];
}

const essence = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, "");

/** Sorted, so that moving a column changes no code. */
const identity = (parts: string[]): string => parts.map(essence).sort().join("\n");

const suffixOf = (parts: string[]): string =>
  parts
    .map((part) => `-${part.replace(/\s+/g, "")}`)
    .sort()
    .join("");

function madeCode(title: string, parts: string[]): string {
  const hash = createHash("sha256").update(`${essence(title)}\n${identity(parts)}`);
  return `P${hash.digest("hex").slice(0, 12).toUpperCase()}`;
}

function makeCodes(rows: NativeRow[], warn: Warn): void {
  warn(
    "文件里没有商品编码，已按名称和规格生成。名称和规格不变，再次导入就会更新同一件商品；改了会算作新商品。",
  );
  const counts = new Map<string | undefined, number>();
  for (const { cells } of rows) counts.set(cells.商品名称, (counts.get(cells.商品名称) ?? 0) + 1);
  for (const row of rows) {
    const [{ cells }, parts] = [row, variantParts(row)];
    cells.商品编码 = madeCode(cells.商品名称 ?? "", parts);
    if (parts.length === 0 || counts.get(cells.商品名称) === 1) continue;
    cells.款式编码 ||= madeCode(cells.商品名称 ?? "", []);
    cells.规格 = parts.join(" / ");
  }
}

/** Rows are one product's variants when they differ in their options, and their names in nothing else. */
function areVariants(group: Variant[]): boolean {
  const bareTitle = ({ row, parts }: Variant) =>
    parts.reduce((title, part) => title.replace(essence(part), ""), essence(row.cells.商品名称 ?? ""));
  const kinds = (of: (variant: Variant) => unknown) => new Set(group.map(of)).size;
  return (
    kinds(({ ownCode }) => ownCode) > 1 &&
    (kinds(({ row }) => row.cells.商品名称) === 1 || kinds(bareTitle) === 1)
  );
}

function partsOf({ variant, attributes }: Pick<Product, "variant" | "attributes">): string[] {
  return variantParts({ number: 0, cells: { 规格: variant ?? "" }, attributes: Object.entries(attributes) });
}

function splitGroup(group: Variant[], stored: Map<string, Product>, warn: Warn): void {
  const { code, row: first } = group[0] as Variant;
  const plain = stored.get(code);
  const isPlain = ({ parts }: Variant) => plain && identity(partsOf(plain)) === identity(parts);
  if (plain?.listed && !plain.styleCode && !group.some(isPlain))
    warn("店里已有一件同编码、不分规格的商品，它仍在售。不需要的话请把它下架。", first.number);
  for (const variant of group) {
    const { row, ownCode, parts } = variant;
    row.cells.商品编码 = isPlain(variant) ? code : ownCode;
    row.cells.款式编码 ||= stored.get(row.cells.商品编码)?.styleCode ?? code;
    row.cells.规格 = parts.join(" / ");
    warn("几个规格共用一个商品编码，已按“编码-规格”各自导入，库存分开计算。", row.number);
  }
}

/** The groups that are variants in this file, or were in an earlier one: a file may bring only some sizes. */
async function findShared(
  db: Database,
  groups: Variant[][],
  isInFile: (sku: string) => boolean,
): Promise<Variant[][]> {
  const styleOf = ({ row, code }: Variant) => row.cells.款式编码 || code;
  const undecided = groups.filter((group) => !areVariants(group)).flat();
  const stored = [
    ...(await findProducts(
      db,
      undecided.map(({ ownCode }) => ownCode),
    )),
    ...(await findVariants(db, undecided.map(styleOf))),
  ];
  const splitCodes = new Set(
    stored.flatMap((product) => {
      const suffix = suffixOf(partsOf(product));
      const wasMade = suffix && product.sku.endsWith(suffix) && !isInFile(product.sku);
      return wasMade && product.styleCode ? product.sku.slice(0, -suffix.length) : [];
    }),
  );
  return groups.filter((group) => areVariants(group) || group.some(({ code }) => splitCodes.has(code)));
}

/** Gives every row a code of its own, the same at each import, where a file has none or sizes share one. */
export async function completeCodes(db: Database, rows: NativeRow[], warn: Warn): Promise<void> {
  if (rows.some(({ cells }) => cells.商品名称) && !rows.some(({ cells }) => cells.商品编码))
    return makeCodes(rows, warn);
  const groups = new Map<string, Variant[]>();
  for (const row of rows) {
    const [code, parts] = [row.cells.商品编码, variantParts(row)];
    if (!code || parts.length === 0) continue;
    const group = groups.get(code) ?? [];
    group.push({ row, code, ownCode: code + suffixOf(parts), parts });
    groups.set(code, group);
  }
  const all = [...groups.values()];
  for (let at = 0; at < all.length; at += BATCH) {
    const shared = await findShared(db, all.slice(at, at + BATCH), (sku) => groups.has(sku));
    const found = await findProducts(
      db,
      shared.flat().flatMap(({ code, ownCode }) => [code, ownCode]),
    );
    const stored = new Map(found.map((product) => [product.sku, product]));
    for (const group of shared) splitGroup(group, stored, warn);
  }
}
