import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, Card, EmptyState } from "@/app/admin/_ui/page-parts";
import { nameOfCheck, type SavedCheck } from "@/db/console/saved-checks";
import { entriesFor } from "@/lib/owner/console/answers";
import { findProduct } from "@/lib/shop/catalog/find-product";
import type { Shop } from "@/lib/shop/shop";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { removeCheck } from "./actions";

export async function SavedChecks({
  shop,
  checks,
}: {
  shop: Shop;
  checks: SavedCheck[];
}): Promise<ReactNode> {
  const rows = await Promise.all(
    checks.map(async (check) => {
      const entries = await entriesFor(shop, check.sku ? await findProduct(shop, check.sku) : null);
      return {
        question: nameOfCheck(check),
        answer: entries.find(({ title }) => title === check.policy)?.content,
      };
    }),
  );
  return (
    <Card title="检查清单" description="您纠正过的问题。助手回答它们时，应当引用您写下的答案。" flush>
      {checks.length === 0 && (
        <EmptyState icon={ListChecks} title="还没有纠正过回答">
          在任意一段对话里点“写下正确答案”，那个问题就会出现在这里。
        </EmptyState>
      )}
      <ul className="divide-y divide-stone-100">
        {rows.map(({ question, answer }) => (
          <li key={question} className="flex items-start justify-between gap-2 p-4">
            <div className="min-w-0 space-y-1">
              <p className="font-medium">{question}</p>
              <p className="whitespace-pre-wrap text-stone-600">
                {answer ?? <Badge tone="warning">对应的答案已被删除或已过期</Badge>}
              </p>
            </div>
            <ActionForm action={removeCheck} values={{ question }} className="">
              <Button variant="quiet">移除</Button>
            </ActionForm>
          </li>
        ))}
      </ul>
    </Card>
  );
}
