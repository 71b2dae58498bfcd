import type { ReactNode } from "react";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { SectionCard } from "./_parts/section-card";
import { SettingsHeader } from "./_parts/settings-header";
import { WechatQr } from "./_parts/wechat-qr";

export const metadata = { title: "店铺设置" };

export default async function ShopSettingsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  return (
    <>
      <SettingsHeader current="店铺" />
      <SectionCard id="shop" />
      <SectionCard id="service">
        <WechatQr url={getRuntime().config.current().config.shop.wechatQrUrl} />
      </SectionCard>
      <SectionCard id="afterSales" />
      <SectionCard id="addresses" />
    </>
  );
}
