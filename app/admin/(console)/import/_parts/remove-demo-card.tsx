import type { ReactNode } from "react";
import { Card } from "@/app/admin/_ui/page-parts";
import { hasDemoRows } from "@/db/shop/demo-rows";
import { findEditedDemo } from "@/lib/importing/demo/remove-demo";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ActionForm } from "../../../_ui/action-form";
import { Button } from "../../../_ui/button";
import { Checkbox } from "../../../_ui/fields";
import { removeDemoData } from "../actions";

export async function RemoveDemoCard(): Promise<ReactNode> {
  if (!(await hasDemoRows(getRuntime().db))) return null;
  const { products, orders } = await findEditedDemo(getRuntime());
  const edited = [
    ...products.map(({ sku, title }) => ({ key: sku, label: `保留商品 ${title}（${sku}）` })),
    ...orders.map(({ orderNo }) => ({ key: orderNo, label: `保留订单 ${orderNo}` })),
  ];
  return (
    <Card
      title="移除演示数据"
      description="演示的商品、订单、政策、同义词、示例顾客登录和店名会一起移除；您自己添加的数据和改写过的政策不受影响。"
    >
      <ActionForm action={removeDemoData} confirm="确定移除演示数据吗？移除后不能恢复。">
        <Checkbox name="keepDevices" label="保留机型列表（我的商品也要适配这些机型）" />
        {edited.length > 0 && (
          <fieldset className="min-w-0">
            <legend className="text-stone-600">这些演示数据您改动过，也会一起移除。要留下的请勾选：</legend>
            <div className="max-h-64 overflow-y-auto">
              {edited.map(({ key, label }) => (
                <Checkbox key={key} name="keep" value={key} label={label} />
              ))}
            </div>
          </fieldset>
        )}
        <Button variant="danger">移除演示数据</Button>
      </ActionForm>
    </Card>
  );
}
