import Link from "next/link";
import type { ReactNode } from "react";
import { Notice } from "@/app/admin/_ui/page-parts";
import { limitWarnings } from "@/lib/owner/console/limit-warnings";
import { getRuntime } from "@/lib/server/runtime/runtime";

export async function LimitNotice(): Promise<ReactNode> {
  const warnings = await limitWarnings(getRuntime());
  if (!warnings[0]) return null;
  return (
    <Notice tone="warning">
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <Link href="/admin/settings/limits" className="underline">
        查看用量限制
      </Link>
    </Notice>
  );
}
