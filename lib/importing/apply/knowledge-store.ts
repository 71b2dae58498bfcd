import type { KnowledgeKey } from "@/db/schema/shop/records";
import { categoryScope, findKnowledge, saveKnowledge, storedKey } from "@/db/shop/knowledge";
import { findProducts, listCategories } from "@/db/shop/products";
import { categoryScopes } from "@/lib/shop/knowledge/entries";
import { InputProblem, quoted } from "../problems";
import { overlay } from "./overlay";
import type { Store } from "./types";

const nameOf = ({ title, skus, categories }: KnowledgeKey): string =>
  `${title}\n${[skus.join("|"), categories.join("|")].join(" ")}`.trimEnd();

export const knowledgeStore: Store<"knowledge"> = {
  async load({ db, now }, patches) {
    const keys = patches.map(storedKey);
    const found = await Promise.all(keys.map((key) => findKnowledge(db, key)));
    const stored = new Map(found.flatMap((entry) => (entry ? [[nameOf(entry), entry] as const] : [])));
    const products = await findProducts(
      db,
      keys.flatMap(({ skus }) => skus),
    );
    const known = new Set(products.map(({ sku }) => sku));
    const shelves = new Set((await listCategories(db)).flatMap(({ name }) => categoryScopes(name)));
    return (patch, warn) => {
      const key = storedKey(patch);
      const before = stored.get(nameOf(key));
      // An entry outlives its products, so that an export can always be imported again.
      const unknown = before ? undefined : key.skus.find((sku) => !known.has(sku));
      if (unknown !== undefined) {
        const advice = /[,，、;；\s]/.test(unknown) ? "多个编码请用 | 分隔" : "请先导入商品";
        throw new InputProblem(`没有编码为${quoted(unknown)}的商品，${advice}。`, 0, "商品编码");
      }
      for (const category of key.categories.filter((name) => !shelves.has(categoryScope(name))))
        warn(`没有在售商品属于分类${quoted(category)}，这条知识暂时用不上。`);
      const after = overlay("knowledge", before, { ...patch, ...key });
      if ((after.endsAt ?? Infinity) < (after.startsAt ?? 0))
        throw new InputProblem("「结束」早于「开始」。");
      if ((after.endsAt ?? Infinity) < now()) warn("已经过了结束时间，助手不会使用这条知识。");
      return { key: nameOf(key), before, after };
    };
  },
  save: saveKnowledge,
};
