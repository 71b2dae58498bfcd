"use client";

import { type ReactNode, useState } from "react";
import type { OwnRequestKind } from "@/db/schema/shop/records";
import { Button } from "../../../_ui/button";
import { SelectField, TextField } from "../../../_ui/fields";

type Row = OwnRequestKind["fields"][number];

/** `types` gives each type's name. */
export function FieldRows({ fields, types }: { fields: Row[]; types: Record<string, string> }): ReactNode {
  const [rows, setRows] = useState(fields.map((field, key) => ({ ...field, key })));
  const add = (): void =>
    setRows([...rows, { label: "", type: "text", required: true, key: (rows.at(-1)?.key ?? 0) + 1 }]);
  return (
    <fieldset className="space-y-2">
      <legend className="mb-1 font-medium text-stone-700">要顾客填写的栏目</legend>
      {rows.map(({ key, label, type, required, options }) => (
        <div
          key={key}
          className="grid grid-cols-[1fr_1fr_auto] gap-2 rounded-lg bg-stone-50 p-2 md:grid-cols-[2fr_1fr_1fr_auto]"
        >
          <TextField
            label="栏目名称"
            hideLabel
            name="label"
            defaultValue={label}
            placeholder="栏目名称"
            className="max-md:col-span-3"
          />
          <SelectField
            label="栏目类型"
            hideLabel
            name="type"
            value={type}
            onChange={({ target }) =>
              setRows(
                rows.map((row) => (row.key === key ? { ...row, type: target.value as Row["type"] } : row)),
              )
            }
          >
            {Object.entries(types).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </SelectField>
          <SelectField label="是否必填" hideLabel name="required" defaultValue={required ? "yes" : "no"}>
            <option value="yes">必填</option>
            <option value="no">选填</option>
          </SelectField>
          <Button
            type="button"
            variant="quiet"
            onClick={() => setRows(rows.filter((row) => row.key !== key))}
          >
            移除
          </Button>
          <TextField
            label="选项"
            hideLabel
            name="options"
            defaultValue={options?.join("、")}
            placeholder="选项，用顿号分开，如：上午、下午"
            className={type === "select" ? "col-span-full" : "hidden"}
          />
        </div>
      ))}
      <Button type="button" onClick={add}>
        添加栏目
      </Button>
    </fieldset>
  );
}
