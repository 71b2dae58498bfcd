import type { ReactNode } from "react";
import { Checkbox, SelectField, TextArea, TextField } from "@/app/admin/_ui/fields";
import { type Field, valueAt } from "@/lib/owner/console/settings/fields";
import { entriesOf, SHOWN, shownValues } from "@/lib/owner/console/settings/shown-values";

const WIDE = "col-span-full";

function Control({ field, value }: { field: Field; value: unknown }): ReactNode {
  const { name, label, hint, placeholder, options = [] } = field;
  const entries = entriesOf(field, value);
  const [text = ""] = entries;
  const common = { name, label, hint, defaultValue: text };
  switch (field.kind) {
    case "text":
      return <TextField {...common} placeholder={placeholder} autoCapitalize="none" />;
    case "number":
      return <TextField {...common} placeholder={placeholder} inputMode="decimal" />;
    case "color":
      return <TextField {...common} type="color" />;
    case "long":
    case "lines":
      return (
        <TextArea
          {...common}
          placeholder={placeholder}
          rows={Math.max(3, Math.min(12, text.split("\n").length))}
          className={WIDE}
        />
      );
    case "choice":
      return (
        <SelectField {...common}>
          {/* A value written by hand survives a save. */}
          {!options.some(([option]) => option === text) && <option>{text}</option>}
          {options.map(([option, words]) => (
            <option key={option} value={option}>
              {words}
            </option>
          ))}
        </SelectField>
      );
    case "toggle":
      return (
        <div className={WIDE}>
          <Checkbox name={name} label={label} defaultChecked={entries.length > 0} />
          <p className="text-xs leading-5 text-stone-500">{hint}</p>
        </div>
      );
    case "many":
      return (
        <fieldset className={WIDE}>
          <legend className="mb-1 font-medium text-stone-700">{label}</legend>
          <div className="flex flex-wrap gap-x-5">
            {options.map(([option, words]) => (
              <Checkbox
                key={option}
                name={name}
                value={option}
                label={words}
                defaultChecked={entries.includes(`${option}`)}
              />
            ))}
          </div>
        </fieldset>
      );
  }
}

export function FieldGrid({ fields, values }: { fields: Field[]; values: unknown }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <input type="hidden" name={SHOWN} value={shownValues(fields, values)} />
      {fields.map((field) => {
        const value = valueAt(values, field.name);
        // The key redraws a control whose saved value has changed, so that it shows what is in use.
        return <Control key={`${field.name}:${value}`} field={field} value={value} />;
      })}
    </div>
  );
}
