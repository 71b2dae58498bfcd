import { fieldsOf } from "@/db/search/terms";
import { compact, normalize } from "../language/normalize";
import type { Product } from "../types";

/** The attributes that shoppers name by value alone, with the column names that shops give them. */
const COMMON = [
  {
    name: "颜色",
    columns: /颜色|配色|colou?r/,
    value:
      /(?:[深浅]|军|墨|藏|酒|玫|米|天)?[黑白灰红橙黄绿青蓝紫粉棕金银]色|(?:咖啡|卡其|驼|米|杏)色|藏青|军绿/,
  },
  {
    name: "尺码",
    columns: /尺码|尺寸|码数|鞋码|size/,
    value:
      /(?<![a-z\d])(?:(?:x{0,3}[sl]|m|[2-6]xl|\d{2,3}(?:\.5)?)\s?码|(?:x{1,3}l|xs|[2-6]xl)(?![a-z\d])|[sml]号)|均码/,
  },
  {
    name: "材质",
    columns: /材质|材料|面料|成分|material/,
    value:
      /[铝镁钛锌]合金|碳纤维|不锈钢|[纯全]棉|亚麻|羊[毛绒]|真丝|真皮|牛皮|实木|胡桃木|硅胶|塑料|陶瓷|玻璃|紫砂|尼龙|帆布/,
  },
];

/** Colours, sizes and materials in a normalized text. Several values of one attribute are a choice, not a filter. */
export function attributesIn(text: string): Record<string, string> {
  return Object.fromEntries(
    COMMON.flatMap(({ name, value }) => {
      const [only, ...others] = text.match(new RegExp(value, "g")) ?? [];
      return only && others.length === 0 ? [[name, only]] : [];
    }),
  );
}

/** The product's own values for an attribute, under that name or a usual other one. */
function valuesOf({ attributes }: Product, name: string): string[] {
  const columns = COMMON.find((common) => common.columns.test(normalize(name)))?.columns;
  return Object.entries(attributes)
    .filter(([column]) => compact(column) === compact(name) || columns?.test(normalize(column)))
    .map(([, value]) => value);
}

/** Whether the shop records this attribute for the product, in a column or in its variant's name. */
export function statesAttribute(product: Product, name: string): boolean {
  const variant = normalize(product.variant ?? "");
  const sized = name === "尺码" && /(?<![a-z\d])(?:x*[sml]|\d{2,3})(?![a-z\d])/.test(variant);
  return valuesOf(product, name).length > 0 || sized || name in attributesIn(variant);
}

/** The value as it is looked for: 黑色 is found in 曜石黑, and L码 as L. */
export function bareValue(value: string): string {
  return normalize(value)
    .trim()
    .replace(/(?<=[^均])\s?[色码号]$|^[纯全](?=棉)/, "");
}

export function hasAttribute(product: Product, name: string, value: string): boolean {
  const wanted = bareValue(value);
  const stated = [...valuesOf(product, name), product.variant ?? ""].join("\n");
  // A title may list every colour on offer, so it speaks only where the product has no value of its own.
  const text = normalize(statesAttribute(product, name) ? stated : `${stated}\n${product.title}`);
  if (/^[a-z\d.]+$/.test(wanted)) return text.split(/[^a-z\d.]+/).includes(wanted);
  return compact(text).includes(compact(wanted));
}

/** Whether a product is, or has, something that the shopper ruled out. 不含酒精 does not have 酒精. */
export function hasExcluded(product: Product, word: string): boolean {
  const { name, attributes, description } = fieldsOf(product);
  // 木头 and 木质 both rule out 胡桃木.
  const unwanted = normalize(word)
    .trim()
    .replace(/^([木竹铝铁钢铜皮棉布])[头质制]$/, "$1")
    .replace(/(?<=..)(?:材质|材料|款)$/, "");
  const [attribute] = Object.entries(attributesIn(unwanted)).filter(([, value]) => value === unwanted);
  if (attribute && attribute[0] !== "材质") return hasAttribute(product, ...attribute);
  const pieces = `${name}\n${attributes || description}`.split(unwanted).slice(0, -1);
  return unwanted !== "" && pieces.some((before) => !/(?:不含|不带|没有|[无非免不])$/.test(before));
}
