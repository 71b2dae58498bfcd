import type { ReactNode } from "react";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { Tabs } from "@/app/admin/_ui/tabs";

const PAGES = {
  店铺: "",
  窗口: "/widget",
  模型: "/models",
  技能: "/skills",
  通知: "/alerts",
  限制: "/limits",
  对接: "/keys",
};

export function SettingsHeader({ current }: { current: keyof typeof PAGES }): ReactNode {
  const tabs = Object.entries(PAGES).map(([label, path]) => ({
    label,
    href: `/admin/settings${path}`,
    current: label === current,
  }));
  return (
    <>
      <PageHeader title="设置" description="保存后立即生效，不用重启。" />
      {/* Narrower on a phone, where all seven should be in view. */}
      <div className="max-sm:[&_a]:px-2">
        <Tabs tabs={tabs} />
      </div>
    </>
  );
}
