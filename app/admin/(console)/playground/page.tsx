import type { ReactNode } from "react";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { listSavedChecks, nameOfCheck } from "@/db/console/saved-checks";
import { starterLabels } from "@/lib/agent/starters";
import { modelChoices } from "@/lib/owner/evaluation/playground";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { Playground } from "./playground";

export const metadata = { title: "试一试" };

export default async function PlaygroundPage(): Promise<ReactNode> {
  await requireAccount("owner", "/admin/playground");
  const runtime = getRuntime();
  const checks = await listSavedChecks(runtime.db);
  return (
    <>
      <PageHeader
        title="试一试"
        description="用店里的真实数据试问任意一个模型。不留记录，不计入统计，也不会通知客服。"
      />
      <Playground
        models={modelChoices(runtime)}
        checks={checks.map(nameOfCheck)}
        starters={await starterLabels(shopOf(runtime), runtime.config.current(), {})}
      />
    </>
  );
}
