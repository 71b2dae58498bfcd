import { type ComponentProps, type ReactNode, useId } from "react";

// 16px on phones, or iOS zooms in on focus.
const CONTROL =
  "min-h-10 w-full rounded-lg border border-stone-300 bg-white px-3 py-1.5 text-base placeholder:text-stone-400 disabled:bg-stone-100 md:min-h-9 md:text-sm";

interface Labelled {
  label: string;
  hint?: ReactNode;
  /** Keeps the label for screen readers alone. */
  hideLabel?: boolean;
  className?: string;
}

type Render = (attributes: { id: string; className: string; "aria-describedby"?: string }) => ReactNode;

function Field({ label, hint, hideLabel, className = "", render }: Labelled & { render: Render }): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}hint` : undefined;
  return (
    <div className={`min-w-0 ${className}`}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1 block font-medium text-stone-700"}>
        {label}
      </label>
      {render({ id, className: CONTROL, "aria-describedby": hintId })}
      {hint && (
        <p id={hintId} className="mt-1 text-xs leading-5 text-stone-500">
          {hint}
        </p>
      )}
    </div>
  );
}

function field<Tag extends "input" | "textarea" | "select">(tag: Tag) {
  const Control = tag as "input";
  return ({ label, hint, hideLabel, className, ...rest }: Labelled & ComponentProps<Tag>): ReactNode => (
    <Field
      {...{ label, hint, hideLabel, className }}
      render={(attributes) => <Control {...attributes} {...(rest as ComponentProps<"input">)} />}
    />
  );
}

export const TextField = field("input");
export const TextArea = field("textarea");
export const SelectField = field("select");

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-8 items-center gap-2">
      <input type="checkbox" className="size-4 shrink-0 accent-accent" {...input} />
      {label}
    </label>
  );
}
