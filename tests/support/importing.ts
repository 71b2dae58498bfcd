import { zipSync } from "fflate";
import { listOrders } from "@/db/shop/orders";
import { listProducts } from "@/db/shop/products";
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

type SheetRows = (string | number | [value: number, format: string])[][];

interface SheetSpec {
  rows: SheetRows;
  firstRow?: number;
  state?: string;
  merges?: string[];
  /** XML for further rows. */
  tail?: string;
}

/** A workbook. A text cell that starts with `<` is the rest of a `<c r="…"` element. */
export function workbookOf(...sheets: SheetSpec[]) {
  const formats = ["General"];
  const cell = (value: SheetRows[0][0]) => {
    if (Array.isArray(value)) return ` s="${formats.push(value[1]) - 1}"><v>${value[0]}</v>`;
    if (typeof value === "number") return `><v>${value}</v>`;
    return value.startsWith("<") ? value.slice(1) : ` t="inlineStr"><is><t>${value}</t></is>`;
  };
  const each = <T>(items: T[], xml: (item: T, at: number) => string) => items.map(xml).join("");
  const sheetXml = ({ rows, firstRow = 1, merges = [], tail = "" }: SheetSpec) => {
    const rowXml = (row: SheetRows[0], number: number) =>
      `<row r="${number}">${each(row, (value, at) => `<c r="${"ABCDEFGH"[at]}${number}"${cell(value)}</c>`)}</row>`;
    return `<worksheet><sheetData>${each(rows, (row, at) => rowXml(row, at + firstRow))}${tail}</sheetData>
      <mergeCells>${each(merges, (ref) => `<mergeCell ref="${ref}"/>`)}</mergeCells></worksheet>`;
  };
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    ...Object.fromEntries(sheets.map((sheet, at) => [`xl/worksheets/sheet${at}.xml`, sheetXml(sheet)])),
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each(sheets, ({ state = "visible" }, at) => `<sheet name="表${at + 1}" state="${state}" r:id="s${at}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each(sheets, (_, at) => `<Relationship Id="s${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`)}</Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${each(formats, (code, at) => `<numFmt numFmtId="${200 + at}" formatCode='${code}'/>`)}</numFmts>
      <cellXfs>${each(formats, (_, at) => `<xf numFmtId="${200 + at}"/>`)}</cellXfs></styleSheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, Buffer.from(xml)])));
}

export const workbook = (rows: SheetRows, firstRow = 1) => workbookOf({ rows, firstRow });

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
