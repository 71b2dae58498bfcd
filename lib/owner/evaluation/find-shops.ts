import { readdirSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { KINDS } from "@/lib/importing/types";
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
