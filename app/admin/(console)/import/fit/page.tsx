import type { ReactNode } from "react";
import { Badge, Card, EmptyState, PageHeader } from "@/app/admin/_ui/page-parts";
import { shopContents } from "@/db/shop/shop-meta";
import { proposeFit } from "@/lib/importing/propose-fit";
import type { PageProps } from "@/lib/owner/console/paging";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { ActionForm } from "../../../_ui/action-form";
import { Button, ButtonLink } from "../../../_ui/button";
import { Checkbox } from "../../../_ui/fields";
import { SelectAll } from "../_parts/select-all";
import { approveFit, markUniversal } from "../actions";

export const metadata = { title: "适配建议" };

const VERDICTS = {
  fits: <Badge tone="good">适配</Badge>,
  conditional: <Badge tone="warning">有条件</Badge>,
  no: <Badge tone="bad">不适配</Badge>,
};
const LIST = "max-h-[60vh] divide-y divide-stone-100 overflow-y-auto border-y border-stone-100 *:py-2";

export default async function FitProposalsPage({ searchParams }: PageProps): Promise<ReactNode> {
  await requireAccount("owner", "/admin/import/fit");
  const shop = shopOf(getRuntime());
  const { fit, undecided, nextAfter } = await proposeFit(shop, (await searchParams).after?.toString());
  const { devices } = await shopContents(shop.db);
  return (
    <>
      <PageHeader
        title="适配建议"
        description="从商品的标题和描述里读出来的。您确认之后，导购才会这样告诉顾客。"
      >
        <ButtonLink href="/admin/import">返回导入</ButtonLink>
        {nextAfter && (
          <ButtonLink href={`/admin/import/fit?after=${encodeURIComponent(nextAfter)}`}>下一批</ButtonLink>
        )}
      </PageHeader>
      <Card title="建议的适配关系">
        {fit.length === 0 ? (
          <EmptyState title="没有待确认的建议">
            {devices
              ? "商品的标题或描述里写了机型列表中的机型时，会出现在这里。"
              : "请先导入机型列表。如果您的商品不需要适配设备，可以不管这一页。"}
          </EmptyState>
        ) : (
          <ActionForm action={approveFit}>
            <SelectAll defaultChecked />
            <div className={LIST}>
              {fit.map(({ sku, title, variant, device, verdict, evidence }) => (
                <Checkbox
                  key={`${sku}\n${device}`}
                  name="chosen"
                  defaultChecked
                  value={JSON.stringify({
                    sku,
                    device,
                    verdict,
                    note: verdict === "conditional" ? evidence : null,
                  })}
                  label={
                    <span className="min-w-0 wrap-break-word">
                      {title} {variant} {VERDICTS[verdict]}{" "}
                      <b className="inline-block font-medium">{device}</b>
                      <span className="block text-xs text-stone-500">{`${sku} · 依据：${evidence}`}</span>
                    </span>
                  }
                />
              ))}
            </div>
            <Button variant="primary">采用勾选的建议</Button>
          </ActionForm>
        )}
      </Card>
      {undecided.length > 0 && (
        <Card
          title="不挑机型的商品"
          description="这些商品没有提到列表里的机型。标为通用后，导购会告诉顾客任何机型都能用。"
        >
          <ActionForm action={markUniversal}>
            <SelectAll />
            <div className={LIST}>
              {undecided.map(({ sku, title, variant, saysUniversal }) => (
                <Checkbox
                  key={sku}
                  name="chosen"
                  value={sku}
                  label={
                    <span className="min-w-0 wrap-break-word">
                      {title} {variant} {saysUniversal && <Badge tone="accent">写着“通用”</Badge>}
                      <span className="block text-xs text-stone-500">{sku}</span>
                    </span>
                  }
                />
              ))}
            </div>
            <Button>把勾选的标为通用</Button>
          </ActionForm>
        </Card>
      )}
    </>
  );
}
