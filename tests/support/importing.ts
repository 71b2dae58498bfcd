import { zipSync } from "fflate";
import { listOrders } from "@/db/orders";
import { listProducts } from "@/db/products";
import { exportCsv } from "@/lib/importing/export-csv";
import { importFile } from "@/lib/importing/import-file";
import type { ImportOptions, Kind } from "@/lib/importing/types";
import { openTestRuntime } from "./runtime";

/** A test runtime with short ways to import into it and read the result. */
export function withImporting(opened = openTestRuntime()) {
  return Object.assign(opened, {
    load: (kind: Kind, content: string | Uint8Array, options: ImportOptions = {}, name = "file") =>
      importFile(opened.shop, { kind, name, bytes: Buffer.from(content) }, options),
    async exported(kind: Kind) {
      let text = "";
      for await (const piece of exportCsv(opened.shop, kind)) text += piece;
      return text;
    },
    products: () => listProducts(opened.db, { limit: 1000 }),
    orders: () => listOrders(opened.db, { limit: 1000 }),
  });
}

/** A workbook of one sheet. A text cell that starts with `<` is the rest of a `<c r="…"` element. */
export function workbook(rows: (string | number)[][], firstRow = 1) {
  const cell = (value: string | number) =>
    typeof value === "number"
      ? `><v>${value}</v>`
      : value.startsWith("<")
        ? value.slice(1)
        : ` t="inlineStr"><is><t>${value}</t></is>`;
  const sheet = rows.map((row, at) => {
    const cells = row.map(
      (value, column) => `<c r="${"ABCDEFGH"[column]}${at + firstRow}"${cell(value)}</c>`,
    );
    return `<row r="${at + firstRow}">${cells.join("")}</row>`;
  });
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets><sheet name="表1" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${type}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${sheet.join("")}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])));
}

/** A native file of made-up products. */
export function manyProducts(count: number) {
  const words = ["高山", "手工", "有机", "陈年", "礼盒", "特级", "便携", "冷泡", "炭焙", "明前", "古树"];
  const teas = ["龙井", "普洱", "铁观音", "白毫银针", "大红袍", "茉莉花茶", "红茶"];
  const rows = Array.from({ length: count }, (_, n) => {
    const title = `${words[n % 11]}${words[(n >> 4) % 11]}${teas[n % 7]} T${n} ${50 + (n % 9) * 50}克罐装`;
    return `T-${n},${title},${20 + (n % 900)}.5,${n % 50},${teas[n % 7]},茶园${n % 200},${title}，香气清雅，回甘持久，适合日常饮用和送礼。,https://shop.example.com/p/${n},产区${n % 30}`;
  });
  return `商品编码,商品名称,价格,库存,分类,品牌,描述,链接,产地\n${rows.join("\n")}\n`;
}
