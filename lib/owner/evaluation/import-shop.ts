import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { listProducts } from "@/db/shop/products";
import { saveSynonym } from "@/db/shop/synonyms";
import { readSheets } from "@/lib/importing/files/read-sheets";
import { importPath } from "@/lib/importing/import-path";
import { InputProblem, rejectionFrom } from "@/lib/importing/problems";
import { findTable } from "@/lib/importing/table/find-table";
import type { Rejection } from "@/lib/importing/types";
import type { Shop } from "@/lib/shop/types";
import { refuseFaults } from "./faults";
import type { ShopFiles } from "./types";

/** In this order: a fit row needs its product and its device. */
const IMPORTED = ["products", "devices", "fit", "orders", "policies", "knowledge"] as const;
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
