import type { ReactNode } from "react";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { NewSource } from "./new-source";
import { SourceCard } from "./source-card";

export const metadata = { title: "自动同步" };

export default async function SourcesPage({
  searchParams,
}: {
  searchParams: Promise<{ add?: string }>;
}): Promise<ReactNode> {
  await requireAccount("owner", "/admin/sources");
  const { add } = await searchParams;
  return (
    <>
      <PageHeader
        title="自动同步"
        description="让商品、库存和订单自己保持最新，不用每天上传。导购只读取，不会改动您的网店。"
      />
      {Object.entries(getRuntime().config.current().config.sources).map(([name, source]) => (
        <SourceCard key={name} name={name} source={source} />
      ))}
      <NewSource type={add === "woocommerce" || add === "shopify" ? add : "file"} />
    </>
  );
}
