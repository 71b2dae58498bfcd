import { type ReactNode, useId, useState } from "react";
import type { FormField } from "@/lib/protocol/parts";
import { useActions } from "../actions";

export function formValues(form: HTMLFormElement): Record<string, string> {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
}

export function Field(field: FormField & { error?: string }): ReactNode {
  const { name, label, type, required, placeholder, maxLength, error } = field;
  const id = useId();
  const [choice, setChoice] = useState(field.initial ?? "");
  const control = {
    id,
    name,
    required,
    disabled: !useActions(),
    "aria-invalid": Boolean(error),
    "aria-describedby": error && `${id}-error`,
  };
  const typed = { ...control, placeholder, defaultValue: field.initial, ...(maxLength && { maxLength }) };
  return (
    <div className="dg-field">
      <label htmlFor={id}>
        {label}
        {!required && !label.includes("选填") && "（选填）"}
      </label>
      {type === "select" ? (
        <select {...control} value={choice} onChange={(event) => setChoice(event.currentTarget.value)}>
          <option value="">请选择</option>
          {field.options?.map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : type === "textarea" ? (
        <textarea {...typed} rows={2} />
      ) : (
        <input {...typed} type={type} />
      )}
      {error && (
        <p id={`${id}-error`} className="dg-error" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}
