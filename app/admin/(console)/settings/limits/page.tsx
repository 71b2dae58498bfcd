import type { ReactNode } from "react";
import { requireAccount } from "@/lib/server/console-access";
import { SectionCard } from "../_parts/section-card";
import { SettingsHeader } from "../_parts/settings-header";

export const metadata = { title: "限制和保留" };

export default async function LimitsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  return (
    <>
      <SettingsHeader current="限制" />
      <SectionCard id="limits" />
      <SectionCard
        id="retention"
        confirm="填了保留天数的话，更早的对话会被自动删除，不能恢复。确定保存吗？"
      />
    </>
  );
}
