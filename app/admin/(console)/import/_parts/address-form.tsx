import type { ReactNode } from "react";
import { Button } from "../../../_ui/button";
import { Checkbox, TextField } from "../../../_ui/fields";

export function AddressForm({
  onSubmit,
}: {
  onSubmit(address: string, allowPrivate: boolean): void;
}): ReactNode {
  return (
    <form
      className="max-w-xl"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        onSubmit(String(form.get("address")), form.has("allowPrivate"));
      }}
    >
      <div className="flex items-end gap-2">
        <TextField label="或者粘贴帮助页的网址" name="address" inputMode="url" className="flex-1" required />
        <Button>读取</Button>
      </div>
      <Checkbox name="allowPrivate" label="允许内网地址" />
    </form>
  );
}
