import { ChevronRight, Circle, CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Badge, Card, PageHeader } from "@/app/admin/_ui/page-parts";
import { listPolicies } from "@/db/shop/knowledge";
import { readChecklist, stepsLeft } from "@/lib/owner/console/settings/checklist";
import { currentAnswers, readQuestionnaire } from "@/lib/owner/console/settings/first-policies";
import { checkModels } from "@/lib/owner/console/settings/model-state";
import { QUESTIONS } from "@/lib/owner/console/settings/policy-questions";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { FieldGrid } from "../settings/_parts/field-grid";
import { ItemRow } from "../settings/_parts/item-row";
import { submitAnswers } from "./actions";

export const metadata = { title: "上线清单" };

export default async function StartPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const runtime = getRuntime();
  await checkModels(runtime);
  const steps = await readChecklist(runtime);
  const left = stepsLeft(steps).length;
  const questionnaire = await readQuestionnaire(runtime.db);
  const policies = (await listPolicies(runtime.db)).filter(
    ({ question }) => questionnaire?.written[question],
  );
  return (
    <>
      <PageHeader
        title="上线清单"
        description={
          left > 0 ? `还差 ${left} 步。每做完一步，这里会自动打勾。` : "该做的都做完了，导购已经在接待顾客。"
        }
      />
      <Card flush>
        <ol className="divide-y divide-stone-100">
          {steps.map(({ title, how, href, done, optional }) => (
            <li key={title}>
              <Link
                href={href}
                prefetch={false}
                className="flex items-center gap-3 px-4 py-3 hover:bg-stone-50"
              >
                {done ? (
                  <CircleCheck role="img" aria-label="已完成" className="size-5 shrink-0 text-emerald-600" />
                ) : (
                  <Circle role="img" aria-label="未完成" className="size-5 shrink-0 text-stone-300" />
                )}
                <div className="min-w-0 flex-1">
                  <p className={done ? "text-stone-500" : "font-medium"}>
                    {title} {optional && <Badge>可选</Badge>}
                  </p>
                  {!done && <p className="text-xs leading-5 text-stone-500">{how}</p>}
                </div>
                <ChevronRight aria-hidden className="size-4 shrink-0 text-stone-400" />
              </Link>
            </li>
          ))}
        </ol>
      </Card>
      <div id="questions" className="scroll-mt-16">
        <Card
          title="顾客常问的问题"
          description="您的回答会写成店铺政策，导购照着说；退换货和价保的天数同时用来判断售后申请。拿不准的可以先不答。"
        >
          <ActionForm action={submitAnswers} className="space-y-4">
            <FieldGrid fields={QUESTIONS} values={await currentAnswers(runtime)} />
            <Button variant="primary">写成店铺政策</Button>
          </ActionForm>
        </Card>
      </div>
      {policies.length > 0 && (
        <Card title="导购会这样回答" flush>
          <ul>
            {policies.map(({ question, answer }) => (
              <ItemRow key={question} title={question}>
                {answer}
              </ItemRow>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
