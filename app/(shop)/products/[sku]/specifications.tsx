import type { ReactNode } from "react";
import type { Product } from "@/db/schema/shop/records";

/** Longer descriptions may be cut short beside the price, so they are repeated here in full. */
const SHORT_DESCRIPTION = 70;

export function Specifications({ product }: { product: Product }): ReactNode {
  const { sku, variant, attributes, requires, provides, description } = product;
  const rows = Object.entries({
    商品编码: sku,
    规格: Object.values(attributes).includes(variant ?? "") ? null : variant,
    ...attributes,
    安装在: requires.join(" 或 "),
    提供接口: provides.join("、"),
  }).filter(([, value]) => value);
  return (
    <section className="panel">
      <h2 className="text-lg font-bold">商品详情</h2>
      <dl className="mt-2 divide-y divide-stone-100 text-sm">
        {rows.map(([label, value]) => (
          <div key={label} className="grid grid-cols-[6rem_1fr] gap-3 py-3">
            <dt className="text-stone-600">{label}</dt>
            <dd>{value?.replaceAll("|", "、")}</dd>
          </div>
        ))}
      </dl>
      {description && (description.length > SHORT_DESCRIPTION || description.includes("\n")) && (
        <p className="mt-4 text-sm leading-7 whitespace-pre-line text-stone-700">{description}</p>
      )}
    </section>
  );
}
