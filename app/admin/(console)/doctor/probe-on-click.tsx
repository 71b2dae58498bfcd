"use client";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import type { ActionResult } from "@/lib/owner/console/forms";
import { probeModels } from "./actions";

/** Shows `children`, the report without probes, until the owner asks for the one with them. */
export function ProbeOnClick({ children }: { children: ReactNode }): ReactNode {
  const [probed, setProbed] = useState<ReactNode>();
  async function probe(): Promise<ActionResult> {
    setProbed(await probeModels());
    return { ok: true, message: "实测完成。" };
  }
  return (
    <>
      <ActionForm action={probe} className="group flex flex-wrap items-center gap-3">
        <Button variant="primary">实测模型</Button>
        <p className="text-stone-600 group-aria-busy:hidden">向每个模型问两个短问题，会用掉少量 token。</p>
        <p className="hidden group-aria-busy:block">正在实测，本机模型可能要一两分钟…</p>
      </ActionForm>
      {probed ?? children}
    </>
  );
}
