import { headerKey } from "../table/header-key";
import type { NativeRow } from "./types";

const OPTION =
  /^(商品|产品)?(颜色(分类|名称)?|花色|色号|尺码|码数|鞋码|号型|尺寸|大小|口味|香型|容量|净含量|型号|款式|版本|套餐|规格[\d一二三]|colou?r|size|flavou?r)$/;

/** Whether a column holds something that shoppers choose among, such as a colour or a size. */
export const isOptionColumn = (header: string): boolean => OPTION.test(headerKey(header));

/** What tells a row from the product's other variants: its 规格, and the options that this does not repeat. */
export function variantParts({ cells, attributes = [] }: NativeRow): string[] {
  const own = cells.规格 ? cells.规格.split(" / ") : [];
  const options = [...new Map(attributes)].filter(([name, text]) => text && isOptionColumn(name));
  return [...own, ...options.map(([, text]) => text).filter((text) => !own.includes(text))];
}
