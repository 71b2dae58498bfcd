import { readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join, parse } from "node:path";
import { listProducts } from "@/db/shop/products";
import { saveSynonym } from "@/db/shop/synonyms";
import { readSheets } from "@/lib/importing/files/read-sheets";
import { importPath } from "@/lib/importing/import-path";
import { InputProblem, rejectionFrom } from "@/lib/importing/problems";
import { findTable } from "@/lib/importing/table/find-table";
import { KINDS, type Rejection } from "@/lib/importing/types";
import type { Shop } from "@/lib/shop/shop";
import { type Fault, refuseFaults } from "./faults";
import { OWN_SHOP, type ShopFiles } from "./types";

const SHOP_FILE = new RegExp(
  `^(${KINDS.join("|")}|synonyms)\\.([ct]sv|txt|xlsx?|jsonl?|ndjson|md|markdown)$`,
  "i",
);

/** What a file holds, if it is named as a shop's files are. */
export const shopFileKind = (name: string): keyof ShopFiles | undefined =>
  SHOP_FILE.exec(name)?.[1]?.toLowerCase() as keyof ShopFiles | undefined;

export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** Without hidden files, and the lock file that Excel keeps beside an open workbook. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => !/^(\.|~\$)/.test(name))
      .sort();
  } catch {
    throw new Error(`无法读取文件夹 ${folder}，请检查权限。`);
  }
}

export function shopFilesIn(folder: string): Partial<ShopFiles> {
  const files: Partial<ShopFiles> = {};
  for (const name of namesIn(folder)) {
    const kind = shopFileKind(name);
    const file = join(folder, name);
    if (!kind || isFolder(file)) continue;
    if (files[kind])
      refuseFaults([{ file, message: `已经有 ${files[kind]} 了，同一种数据请只留一个文件。` }]);
    files[kind] = file;
  }
  return files;
}

/** The shops of a folder: each sub-folder of shop files, and each lone table of products. */
export function findShops(folder: string): Map<string, ShopFiles> {
  const { policies } = shopFilesIn(folder);
  const shops = new Map<string, ShopFiles>();
  const faults: Fault[] = [];
  const add = (name: string, file: string, { products, ...rest }: Partial<ShopFiles>): void => {
    if (!products) faults.push({ file, message: "这家店铺缺少商品文件，如 products.csv。" });
    else if (name === OWN_SHOP)
      faults.push({ file, message: `${OWN_SHOP} 专指您正在使用的店铺，请换个名字。` });
    else if (shops.has(name)) faults.push({ file, message: `已经有一家叫 ${name} 的店铺，请换个名字。` });
    else shops.set(name, { policies, products, ...rest });
  };
  for (const name of namesIn(folder)) {
    const file = join(folder, name);
    const kind = shopFileKind(name) ?? "products";
    if (isFolder(file)) {
      const files = shopFilesIn(file);
      if (name !== "set-aside" && Object.keys(files)[0]) add(name, file, files);
    } else if (kind === "products") {
      if (/\.(csv|xlsx)$/i.test(name)) add(parse(name).name, file, { products: file });
    } else if (kind !== "policies" && !/\.jsonl$/i.test(name)) {
      faults.push({ file, message: "请把它和商品文件 products.csv 一起放进以店铺命名的子文件夹。" });
    }
  }
  refuseFaults(faults);
  return shops;
}

/** In this order: a fit row needs its product and its device. */
const IMPORTED = ["products", "devices", "fit", "orders", "policies", "knowledge", "promotions"] as const;
const SYNONYM_HEADERS = ["词", "含义"];

/** Synonyms are no kind of the importer's, so only its readers of tables are used. */
async function importSynonyms({ db }: Shop, path: string): Promise<Rejection[]> {
  const rejected: Rejection[] = [];
  const score = (cells: string[]): number => SYNONYM_HEADERS.filter((name) => cells.includes(name)).length;
  const ignore = (): void => {};
  try {
    const bytes = await readFile(path).catch(() => Promise.reject(new InputProblem("无法读取这个文件。")));
    const sheets = await readSheets({ kind: "products", name: basename(path), bytes }, score, ignore);
    const { headers, headerRow, rows } = findTable(sheets, score, rejected, ignore);
    if (score(headers) < 2) throw new InputProblem("表头应有「词」和「含义」两列。", headerRow);
    for (const { number, cells } of rows) {
      const [word, meaning] = SYNONYM_HEADERS.map((name) => cells[headers.indexOf(name)]);
      if (word && meaning) await db.writeShop((tx) => saveSynonym(tx, { word, meaning }));
      else rejected.push({ row: number, reason: "「词」和「含义」都要填写。" });
    }
    return rejected;
  } catch (error) {
    return [rejectionFrom(error)];
  }
}

function refuseRows(file: string, rejected: Rejection[]): void {
  refuseFaults(rejected.map(({ row, reason }) => ({ file, line: row, message: reason })));
}

/** Fills an empty shop. Columns with other names than the native ones are read as the importer proposes. */
export async function importShop(shop: Shop, files: ShopFiles): Promise<void> {
  for (const kind of IMPORTED) {
    const path = files[kind];
    if (!path) continue;
    refuseRows(
      path,
      (await importPath(shop, { kind, name: basename(path), path }, { mapping: {} })).rejected,
    );
  }
  const [product] = await listProducts(shop.db, { limit: 1 });
  if (!product) refuseFaults([{ file: files.products, message: "文件里没有商品。" }]);
  if (files.synonyms) refuseRows(files.synonyms, await importSynonyms(shop, files.synonyms));
}
