"use client";
import { useRouter } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import type { ActionResult } from "@/lib/owner/console/forms";
import { ActionForm } from "./action-form";

/** An ActionForm that opens the page which the result names in `next`. A redirect would lose the toast. */
export function LeavingForm({ action, ...form }: ComponentProps<typeof ActionForm>): ReactNode {
  const router = useRouter();
  async function submit(fields: FormData): Promise<ActionResult> {
    const result: ActionResult & { next?: string } = await action(fields);
    if (result.next) router.replace(result.next);
    return result;
  }
  return <ActionForm {...form} action={submit} />;
}
