import { findProducts, saveProducts } from "@/db/shop/products";
import { InputProblem } from "../problems";
import { isPrivateColumn } from "../table/private-columns";
import { overlay } from "./overlay";
import type { Store } from "./types";

export const productStore: Store<"products"> = {
  async load({ db }, patches) {
    const stored = new Map(
      (
        await findProducts(
          db,
          patches.map(({ sku }) => sku),
        )
      ).map((product) => [product.sku, product]),
    );
    const names = new Set(patches.flatMap(({ attributes }) => Object.keys(attributes ?? {})));
    const withheld = new Set([...names].filter((name) => isPrivateColumn(name)));

    return ({ uncounted, replaceAttributes, ...patch }, warn) => {
      const before = stored.get(patch.sku);
      const attributes = new Map(Object.entries((!replaceAttributes && before?.attributes) || {}));
      for (const [name, value] of Object.entries(patch.attributes ?? {})) {
        if (value === null) attributes.delete(name);
        else if (withheld.has(name)) warn(`属性「${name}」看起来是成本、供应商或内部信息，没有导入。`);
        else attributes.set(name, value);
      }
      const after = overlay("products", before, { ...patch, attributes: Object.fromEntries(attributes) });
      if (uncounted) after.stock ??= 0;
      if ((after.saleStartsAt ?? 0) > (after.saleEndsAt ?? Number.POSITIVE_INFINITY)) {
        throw new InputProblem("「促销开始」晚于「促销结束」。");
      }
      if (after.listed && after.priceCents === 0) warn("价格是 0，顾客会看到 ¥0。");
      if (after.salePriceCents !== null && after.salePriceCents >= after.priceCents) {
        warn("促销价不低于价格，请检查两列是否填反了。");
      }
      return { key: patch.sku, before, after };
    };
  },
  save: saveProducts,
};
