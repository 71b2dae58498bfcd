import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button, ButtonLink } from "@/app/admin/_ui/button";
import { KeepFresh } from "@/app/admin/_ui/keep-fresh";
import { Notice } from "@/app/admin/_ui/page-parts";
import { readModelState } from "@/lib/owner/console/settings/model-state";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { retryModels } from "./actions";

interface ModelNoticeProps {
  /** Away from the model settings it shows only faults. Staff are not shown a server's own words. */
  place: "settings" | "elsewhere" | "staff";
}

export async function ModelNotice({ place }: ModelNoticeProps): Promise<ReactNode> {
  const { mode, summary, faults } = await readModelState(getRuntime());
  if (place === "staff") return mode === "failing" && <Notice tone="bad">{summary}请告诉店主。</Notice>;
  if (place === "elsewhere" && faults.length === 0) return null;
  const isWell = mode === "answering" && faults.length === 0;
  return (
    <Notice tone={mode === "failing" ? "bad" : isWell ? "good" : "warning"}>
      {place === "settings" && mode === "checking" && <KeepFresh />}
      <p className={faults.length > 0 ? "font-medium" : undefined}>{summary}</p>
      {faults.map(({ name, message, remedy }) => (
        <p key={name} className="mt-1 wrap-anywhere">
          {name}：{message}。{remedy}
        </p>
      ))}
      {faults.length > 0 && (
        <ActionForm action={retryModels} className="mt-2 mb-1 flex flex-wrap gap-2">
          {place === "elsewhere" && (
            <ButtonLink href="/admin/settings/models" variant="primary">
              去设置模型
            </ButtonLink>
          )}
          <Button>再试一次</Button>
        </ActionForm>
      )}
    </Notice>
  );
}
