"use client";
import type { ReactNode } from "react";
import { Checkbox } from "../../../_ui/fields";

/** Ticks or clears every `chosen` box of its form. */
export function SelectAll({ defaultChecked }: { defaultChecked?: boolean }): ReactNode {
  return (
    <Checkbox
      label="全选"
      defaultChecked={defaultChecked}
      onChange={({ target }) => {
        for (const box of target.form?.querySelectorAll<HTMLInputElement>("[name=chosen]") ?? [])
          box.checked = target.checked;
      }}
    />
  );
}
