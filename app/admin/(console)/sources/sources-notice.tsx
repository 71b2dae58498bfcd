import type { ReactNode } from "react";
import { TextLink } from "@/app/admin/_ui/button";
import { Notice } from "@/app/admin/_ui/page-parts";
import { FAILURES_TO_ALERT, stateOf } from "@/lib/importing/sources/runs";
import { getRuntime } from "@/lib/server/runtime/runtime";

/** Shows nothing while every source runs. */
export async function SourcesNotice(): Promise<ReactNode> {
  const runtime = getRuntime();
  const stalled: string[] = [];
  for (const [name, source] of Object.entries(runtime.config.current().config.sources)) {
    const { failures = 0, last } = source.paused ? {} : await stateOf(runtime, name, source);
    if (last?.outcome === "held") stalled.push(`「${name}」要下架很多商品，在等您确认`);
    else if (failures >= FAILURES_TO_ALERT) stalled.push(`「${name}」已连续 ${failures} 次同步失败`);
  }
  if (!stalled[0]) return null;
  return (
    <Notice tone="warning">
      {`${stalled.join("；")}，价格和库存可能已经过时。`}
      <span className="underline">
        <TextLink href="/admin/sources">去看看</TextLink>
      </span>
    </Notice>
  );
}
