import { type ReactNode, useState } from "react";
import { AS_ATTRIBUTE, type ColumnUse, IGNORED, type Mapping } from "@/lib/importing/types";
import { Badge } from "../../../_ui/badge";
import { Button } from "../../../_ui/button";
import { SelectField } from "../../../_ui/fields";

const LABELS: Record<string, string> = { [AS_ATTRIBUTE]: "公开的商品属性", [IGNORED]: "不导入" };

export function MappingStep(props: {
  columns: ColumnUse[];
  targets: string[];
  onConfirm(mapping: Mapping): void;
}): ReactNode {
  const [mapping, setMapping] = useState<Mapping>(
    Object.fromEntries(props.columns.map(({ header, target }) => [header, target])),
  );
  return (
    <div className="max-w-2xl space-y-3">
      <ul className="divide-y divide-stone-100">
        {props.columns.map(({ header, example, private: withheld }) => (
          <li key={header} className="flex items-center justify-between gap-3 py-2">
            <div className="min-w-0">
              <p className="truncate font-medium">{header}</p>
              <p className="truncate text-xs text-stone-500">{example}</p>
            </div>
            {withheld ? (
              <Badge>内部信息，不导入</Badge>
            ) : (
              <SelectField
                label={`${header} 对应`}
                hideLabel
                className="w-40 shrink-0"
                value={mapping[header]}
                onChange={({ target }) => setMapping({ ...mapping, [header]: target.value })}
              >
                {props.targets.map((target) => (
                  <option key={target} value={target}>
                    {LABELS[target] ?? target}
                  </option>
                ))}
              </SelectField>
            )}
          </li>
        ))}
      </ul>
      <Button variant="primary" onClick={() => props.onConfirm(mapping)}>
        按这样预览
      </Button>
    </div>
  );
}
