import { type ReactNode, useState } from "react";
import { Badge } from "@/app/admin/_ui/page-parts";
import { AS_ATTRIBUTE, type ColumnUse, IGNORED, type Mapping } from "@/lib/importing/types";
import { Button } from "../../../_ui/button";
import { SelectField } from "../../../_ui/fields";

const LABELS: Record<string, string> = { [AS_ATTRIBUTE]: "公开的商品属性", [IGNORED]: "不导入" };

const mappingOf = (columns: ColumnUse[]): Mapping =>
  Object.fromEntries(columns.map(({ header, target }) => [header, target]));

interface MappingProps {
  columns: ColumnUse[];
  targets: string[];
  onChange(mapping: Mapping): void;
}

/** A choice of target for each column. It shows `columns` as they are, and keeps no choice of its own. */
export function ColumnChoices(props: MappingProps): ReactNode {
  const mapping = mappingOf(props.columns);
  return (
    <ul className="max-w-2xl divide-y divide-stone-100">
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
              onChange={({ target }) => props.onChange({ ...mapping, [header]: target.value })}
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
  );
}

/** The choices that must be confirmed before there is anything to preview. */
export function MappingStep({ columns: proposed, targets, onChange }: MappingProps): ReactNode {
  const [mapping, setMapping] = useState(mappingOf(proposed));
  const columns = proposed.map((column) => ({ ...column, target: mapping[column.header] ?? IGNORED }));
  return (
    <div className="space-y-3">
      <ColumnChoices columns={columns} targets={targets} onChange={setMapping} />
      <Button variant="primary" onClick={() => onChange(mapping)}>
        按这样预览
      </Button>
    </div>
  );
}
