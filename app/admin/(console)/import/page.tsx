import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Checkbox } from "@/app/admin/_ui/fields";
import { Card, PageHeader } from "@/app/admin/_ui/page-parts";
import { hasDemoRows } from "@/db/shop/demo-rows";
import { findEditedDemo } from "@/lib/importing/demo/remove-demo";
import { mappingTargets } from "@/lib/importing/layouts/mapping";
import { KIND_NAMES, KINDS } from "@/lib/importing/types";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { ButtonLink, buttonClass } from "../../_ui/button";
import { Importer } from "./_parts/importer";
import { StaleOrdersNotice } from "./_parts/stale-orders-notice";
import { removeDemoData } from "./actions";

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

export const metadata = { title: "导入导出" };

export default async function ImportPage(): Promise<ReactNode> {
  await requireAccount("owner", "/admin/import");
  const targets = Object.fromEntries(KINDS.map((kind) => [kind, mappingTargets(kind)]));
  return (
    <>
      <PageHeader
        title="导入导出"
        description="用您手上现成的表格换上自己的商品和订单。确认之前不会改动任何数据。"
      />
      <StaleOrdersNotice />
      <Importer targets={targets} />
      <RemoveDemoCard />
      <Card
        title="适配建议"
        description="平台导出的文件里没有适配关系。可以从商品标题和描述里找出来，由您批量确认。"
      >
        <ButtonLink href="/admin/import/fit">查看适配建议</ButtonLink>
      </Card>
      <Card title="导出" description="标准格式的 CSV，可以用 Excel 打开，改完再导入。">
        <div className="flex flex-wrap gap-2">
          {KINDS.map((kind) => (
            <a key={kind} href={`/admin/import/export?kind=${kind}`} download className={buttonClass()}>
              <Download aria-hidden className="size-4" />
              {KIND_NAMES[kind]}
            </a>
          ))}
        </div>
      </Card>
    </>
  );
}
