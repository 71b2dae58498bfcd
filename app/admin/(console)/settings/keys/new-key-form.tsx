"use client";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { TextField } from "@/app/admin/_ui/fields";
import type { ActionResult } from "@/lib/owner/console/forms";
import { CopyBox } from "../_parts/copy-box";
import { createKey } from "./actions";

export function NewKeyForm(): ReactNode {
  const [created, setCreated] = useState<string>();
  async function create(form: FormData): Promise<ActionResult> {
    const { key, ...result } = await createKey(form);
    if (key) setCreated(key);
    return result;
  }
  return (
    <div className="space-y-4 p-4">
      <ActionForm action={create} clearOnSuccess className="flex flex-wrap items-end gap-2">
        <TextField
          label="用途"
          name="name"
          placeholder="例如：ERP 同步库存"
          maxLength={40}
          className="flex-1"
          required
        />
        <Button variant="primary">创建密钥</Button>
      </ActionForm>
      {created && (
        <CopyBox label="新密钥" text={created} hint="只显示这一次，请现在复制。丢了就作废它，再建一个。" />
      )}
    </div>
  );
}
