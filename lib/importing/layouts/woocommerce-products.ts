import { nameKey } from "../table/header-key";
import type { Cell, Row } from "../table/types";
import { AS_ATTRIBUTE } from "../types";
import { countIn } from "../values/numbers";
import { plainText } from "../values/texts";
import { linkOnSite } from "./link-on-site";
import type { Layout, LayoutContext, NativeRow } from "./types";

const MEDIA = /\[(embed|video|audio|playlist)\b[^[\]]*\][^[\]]*\[\/\1\]/g;
const TAG = /\[(\/?)([a-z][a-z\d_-]*)(\s[^[\]]*)?\]/g;
const STANDING_ALONE = /_|^(gallery|products?|playlist|audio|video)$/;

/** Text without WordPress's shortcodes. Other words in brackets, such as [new] or [usb-c], stay. */
export function withoutShortcodes(text: string): string {
  const closed = new Set([...text.matchAll(TAG)].flatMap(([, slash, name]) => (slash ? name : [])));
  return text
    .replace(MEDIA, " ")
    .replace(TAG, (tag, _, name: string, options = "") =>
      closed.has(name) || options.includes("=") || STANDING_ALONE.test(name) ? " " : tag,
    );
}

const MEASURES = { 重量: "Weight", 长度: "Length", 宽度: "Width", 高度: "Height" };

/** The exporter writes a line break as \n, and a comma inside a list's item as \,. */
const unescaped = (text: Cell): Cell =>
  text?.replace(/\\\\n|\\n|\\,/g, (mark) => (mark === "\\n" ? "\n" : mark.slice(1)));

/** WordPress stores names with their entities: Tea &amp; Coffee. */
const words = (text: Cell): Cell => text && plainText(unescaped(text) ?? "");

const prose = (text: Cell): Cell => text && withoutShortcodes(unescaped(text) ?? "").trim();

function attributeReader({ table, pick }: LayoutContext) {
  const numbers = table.headers.flatMap(
    (header) => /^(?:attribute|属性)(\d+)(?:name|名称)$/.exec(nameKey(header))?.[1] ?? [],
  );
  const slots = numbers
    .sort((a, b) => Number(a) - Number(b))
    .map((n) => ({
      name: pick(null, `Attribute ${n} name`, `属性 ${n} 名称`),
      value: pick(AS_ATTRIBUTE, `Attribute ${n} value(s)`, `属性 ${n} 值`),
      visible: pick(null, `Attribute ${n} visible`, `属性 ${n} 可见`),
    }));
  const measures = Object.entries(MEASURES).map(([chinese, english]) => {
    const header = table.headers.find((header) =>
      new RegExp(`^(${chinese}|${english})\\s*[(（]`, "i").test(header),
    );
    return {
      name: chinese,
      unit: /[(（](.+)[)）]/.exec(header ?? "")?.[1] ?? "",
      value: pick(AS_ATTRIBUTE, header ?? english),
    };
  });
  type Pairs = [string, string][];
  return {
    named: (row: Row): Pairs =>
      slots.flatMap(({ name, value, visible }): Pairs => {
        const [key, text] = [name(row), unescaped(value(row))];
        return key && text && visible(row) !== "0" ? [[key, text]] : [];
      }),
    measured: (row: Row): Pairs =>
      measures.flatMap(
        ({ name, unit, value }): Pairs =>
          value(row) ? [[name, `${Number(value(row)) || value(row)} ${unit}`.trim()]] : [],
      ),
  };
}

/** A variable product is only a parent: its variations are what is sold, and inherit what they lack. */
export const woocommerceProducts: Layout = {
  name: "WooCommerce 商品",
  kind: "products",
  signature: ["Type|类型", "Name|名称", "Regular price|常规售价"],
  translate(context) {
    const { table, pick, warn } = context;
    const type = pick(null, "Type", "类型");
    const sku = pick("商品编码", "SKU");
    const id = pick("平台商品ID", "ID");
    const name = pick("商品名称", "Name", "名称");
    const published = pick("上架状态", "Published", "已发布");
    const visibility = pick("上架状态", "Visibility in catalog", "Visibility in catalogue", "在列表页可见");
    const descriptions = [pick("描述", "Short description", "简短描述"), pick("描述", "Description", "描述")];
    const stock = pick("库存", "Stock", "库存", "库存数");
    const inStock = pick("库存", "In stock?", "有货？");
    const backorders = pick(null, "Backorders allowed?", "允许缺货下单？");
    const price = pick("价格", "Regular price", "常规售价");
    const salePrice = pick("促销价", "Sale price", "促销价格");
    const saleStart = pick("促销开始", "Date sale price starts", "促销开始日期");
    const saleEnd = pick("促销结束", "Date sale price ends", "促销截止日期");
    const categories = pick("分类", "Categories", "分类");
    const brand = pick("品牌", "Brands", "品牌");
    const images = pick("图片", "Images", "图片");
    const parentRef = pick("款式编码", "Parent", "父级");
    const externalUrl = pick("链接", "External URL", "外部链接");
    const attributes = attributeReader(context);
    const link = linkOnSite(context);

    const is = (row: Row, word: string) => (type(row) ?? "").toLowerCase().includes(word);
    const codeOf = (row: Row) => sku(row) || id(row);
    const parents = new Map(
      table.rows
        .filter((row) => is(row, "variable"))
        .flatMap((row) => [
          [sku(row) || `id:${id(row)}`, row],
          [`id:${id(row)}`, row],
        ]),
    );
    const stockOf = (row: Row, parent: Row): Cell => {
      if (/^(0|false)$/i.test(inStock(row) ?? "")) return "0";
      const holder = stock(row) === "parent" || stock(row) === "" ? parent : row;
      const sellsAhead = inStock(row) === "backorder" || /^(1|notify)$/.test(backorders(holder) ?? "");
      return stock(holder) === "parent" || (sellsAhead && countIn(stock(holder) ?? "") <= 0)
        ? ""
        : stock(holder);
    };

    const rows = table.rows.flatMap((row): NativeRow[] => {
      if (is(row, "variable")) return [];
      const isVariation = is(row, "variation");
      const parent = (isVariation && parents.get(parentRef(row) ?? "")) || row;
      const hidden = visibility(parent)?.toLowerCase() === "hidden";
      const unpublished = [row, parent].some((one) => /^(0|-1|2|false)$/i.test(published(one) ?? ""));
      if (is(row, "grouped") || price(row) === "") {
        warn("分组商品和没有价格的商品不能单独购买，没有导入。", row.number);
        return [];
      }
      if (hidden) warn("在 WooCommerce 里设为隐藏（hidden）的商品按下架导入。", row.number);
      if (isVariation && parent === row)
        warn("这个规格的父商品不在文件里，因此缺少分类、描述等信息。", row.number);
      const lineage = [...new Set([parent, row])];
      const texts = lineage.flatMap((one) => descriptions.map((read) => prose(read(one))));
      const cells = {
        商品编码: codeOf(row),
        商品名称: words(name(parent)),
        价格: price(row),
        库存: stockOf(row, parent),
        分类: words(
          categories(parent)
            ?.split(/(?<!\\),/)[0]
            ?.split(">")
            .at(-1)
            ?.trim(),
        ),
        品牌: brand(parent),
        描述: texts.some((text) => text !== undefined)
          ? [...new Set(texts)].filter(Boolean).join("\n")
          : undefined,
        图片: images(row) || images(parent),
        链接: externalUrl(row) || (id(parent) ? link(`/?p=${id(parent)}`) : undefined),
        款式编码: !isVariation ? "" : parent === row ? parentRef(row)?.replace(/^id:/, "") : codeOf(parent),
        规格: isVariation
          ? attributes
              .named(row)
              .map(([, value]) => value)
              .join(" / ")
          : "",
        上架状态: hidden || unpublished ? "下架" : published(row),
        促销价: salePrice(row),
        促销开始: saleStart(row),
        促销结束: saleEnd(row),
        平台商品ID: id(row),
      };
      return [
        {
          number: row.number,
          cells,
          attributes: lineage.flatMap((one) => [...attributes.named(one), ...attributes.measured(one)]),
        },
      ];
    });
    return { rows };
  },
};
