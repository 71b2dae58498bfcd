import type { ReactNode } from "react";
import { AskButton } from "../_browser/assistant";
import type { DemoShop } from "./read-storefront";

export function SampleOrder({ orderNo, phoneLast4 }: DemoShop["sampleOrder"]): ReactNode {
  return (
    <section className="panel">
      <h2 className="text-lg font-bold">试试查订单</h2>
      <p className="mt-1 text-sm text-stone-600">不用登录，凭订单号和手机尾号就能查。</p>
      <dl className="my-4 flex flex-wrap gap-x-10 gap-y-2">
        {Object.entries({ 示例订单号: orderNo, 手机尾号: phoneLast4 }).map(([label, value]) => (
          <div key={label}>
            <dt className="text-xs text-stone-600">{label}</dt>
            <dd className="text-xl font-semibold tabular-nums select-all">{value}</dd>
          </div>
        ))}
      </dl>
      <AskButton text={`查询订单 ${orderNo}，手机尾号 ${phoneLast4}`}>让导购查这一单</AskButton>
    </section>
  );
}
