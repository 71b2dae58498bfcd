import type { ReactNode } from "react";
import type { ZoneClock } from "@/lib/config/time-zone";
import { isRequired, type NativeColumn } from "@/lib/importing/records/native-columns";
import { choicesOf, controlOf } from "@/lib/owner/console/records/controls";
import { SelectField, TextArea, TextField } from "../../../_ui/fields";

interface RecordFieldProps {
  column: NativeColumn;
  text: string | undefined;
  hint: string | undefined;
  /** Shown, but never sent. */
  locked: boolean;
  clock: ZoneClock;
  /** The id of a `<datalist>`. */
  suggestions?: string;
}

export function RecordField({ column, text, hint, locked, clock, suggestions }: RecordFieldProps): ReactNode {
  const { header } = column;
  const required = isRequired(column) && !locked;
  const label = required ? `${header}（必填）` : header;
  const field = { label, name: header, defaultValue: text, hint, required, disabled: locked };
  const choices = choicesOf(column, clock);
  if (choices) {
    return (
      <SelectField {...field}>
        {required && !text && <option value="">请选择</option>}
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </SelectField>
    );
  }
  const control = controlOf(column);
  const lines = (text ?? "").split("\n").length;
  if (control === "prose" || control === "list")
    return (
      <TextArea
        {...field}
        rows={Math.min(lines + (control === "prose" ? 4 : 1), 12)}
        className="col-span-full"
      />
    );
  if (control === "time") return <TextField {...field} type="datetime-local" />;
  const inputMode = control === "line" ? undefined : control;
  return <TextField {...field} inputMode={inputMode} list={suggestions} autoComplete="off" />;
}
