import type { ReactNode } from "react";
import { TextLink } from "@/app/admin/_ui/button";
import { Card, Notice } from "@/app/admin/_ui/page-parts";
import { shopifySnippets } from "@/lib/owner/console/embeds";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { SectionCard } from "../_parts/section-card";
import { SettingsHeader } from "../_parts/settings-header";
import { Snippet } from "./snippet";
import { WidgetPreview } from "./widget-preview";

export const metadata = { title: "导购窗口" };

export default async function WidgetSettingsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const { config, version } = getRuntime().config.current();
  const { publicUrl, origins } = config.shop;
  return (
    <>
      <SettingsHeader current="窗口" />
      <WidgetPreview version={version}>
        <SectionCard id="widget" />
      </WidgetPreview>
      <div id="snippet" className="scroll-mt-16">
        <Card title="放到您的网站上">
          <div className="space-y-4">
            <Notice tone={origins.length > 0 ? "neutral" : "warning"}>
              {origins.length > 0
                ? `可以使用导购的网站：${origins.join("、")}。`
                : "还没有允许任何网站使用导购。"}
              <span className="underline">
                <TextLink href="/admin/settings#addresses">设置网址</TextLink>
              </span>
            </Notice>
            <Snippet publicUrl={publicUrl} shopify={shopifySnippets(getRuntime().packageRoot)} />
          </div>
        </Card>
      </div>
      <SectionCard id="notices" />
    </>
  );
}
