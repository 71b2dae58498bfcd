import { AS_ATTRIBUTE } from "../types";
import type { Layout, NativeRow } from "./types";

/** 销售属性组合 holds `price:stock:code:` and then `property:value;` once or more, for each variant. */
const VARIANT = /([\d.]+):(\d+):([^:;]*):((?:-?\d+:-?\d+(?:;|$))+)/g;

/** Variants are made of numeric ids; the seller's own names for them are `property:value:name;`. */
function valueNames(aliases: string): Map<string, string> {
  return new Map([...aliases.matchAll(/(-?\d+:-?\d+):([^;]+)/g)].map(([, id = "", name = ""]) => [id, name]));
}

/** Each variant's name. A value that has none is numbered, or left out where all variants share it. */
function variantLabels(variants: string[][], names: Map<string, string>, onUnnamed: () => void): string[] {
  const isShared = (id: string) => variants.every((ids) => ids.includes(id));
  const unnamed = variants.map((ids) => ids.filter((id) => !names.has(id) && !isShared(id)).join(";"));
  const numbered = [...new Set(unnamed.filter(Boolean))];
  if (numbered.length > 0) onUnnamed();
  return variants.map((ids, at) => {
    const number = numbered.indexOf(unnamed[at] ?? "") + 1;
    return [...(number ? [`规格 ${number}`] : []), ...ids.flatMap((id) => names.get(id) ?? [])].join(" / ");
  });
}

export const taobaoProducts: Layout = {
  name: "淘宝助理商品",
  kind: "products",
  signature: ["宝贝名称", "宝贝价格", "宝贝数量"],
  translate({ table, pick, warn }) {
    const sku = pick("商品编码", "商家编码", "商户编码");
    const id = pick("平台商品ID", "数字ID");
    const title = pick("商品名称", "宝贝名称");
    const price = pick("价格", "宝贝价格");
    const stock = pick("库存", "宝贝数量");
    const description = pick("描述", "宝贝描述");
    const pictures = pick("图片", "新图片");
    const shelved = pick("上架状态", "放入仓库");
    const pitch = pick(AS_ATTRIBUTE, "宝贝卖点");
    const combinations = pick("规格", "销售属性组合");
    const aliases = ["属性值备注", "销售属性别名", "自定义属性值"].map((name) => pick("规格", name));
    warn("淘宝的类目只是编号，没有导入。可以导出后补上「分类」列再导入。");

    const rows = table.rows.flatMap((row): NativeRow[] => {
      const { number } = row;
      const itemId = id(row) === "0" ? "" : id(row);
      const code = sku(row) || itemId;
      const inWarehouse = /^(2|是)$/.test(shelved(row) ?? "");
      if (inWarehouse) warn("「放入仓库」为 2（仓库中）的宝贝按下架导入。", number);
      const cells = {
        商品编码: code,
        商品名称: title(row),
        价格: price(row),
        库存: stock(row),
        描述: description(row),
        图片: /(https?:)?\/\/[^;|\s]+/.exec(pictures(row) ?? "")?.[0],
        链接: itemId ? `https://item.taobao.com/item.htm?id=${itemId}` : undefined,
        上架状态: shelved(row) && (inWarehouse ? "下架" : "上架"),
        平台商品ID: itemId,
      };
      const attributes: NativeRow["attributes"] =
        pitch(row) === undefined ? [] : [["卖点", pitch(row) ?? ""]];
      const variants = [...(combinations(row) ?? "").matchAll(VARIANT)];
      if (variants.length === 0 || !code) {
        if (combinations(row)) warn("看不懂「销售属性组合」，这个宝贝按单一规格导入。", number);
        return [{ number, cells, attributes }];
      }
      const names = valueNames(aliases.map((read) => read(row) ?? "").join(";"));
      const idLists = variants.map(([, , , , properties = ""]) => properties.split(";").filter(Boolean));
      const labels = variantLabels(idLists, names, () =>
        warn("有的规格在文件里只有编号，没有名称，暂以“规格 1”等代替。", number),
      );
      return variants.map(([, 价格, 库存, own], index) => {
        const [ids = [], 规格] = [idLists[index], labels[index]];
        const 商品编码 = own || [code, ...ids.map((pair) => pair.split(":")[1])].join("-");
        return { number, cells: { ...cells, 商品编码, 价格, 库存, 规格, 款式编码: code }, attributes };
      });
    });
    return { rows };
  },
};
