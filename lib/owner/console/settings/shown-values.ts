// A form sends back what it was showing, so that a page left open cannot undo what was saved since.
import { type Field, valueAt } from "./fields";

export const SHOWN = "shown";

export const changedMeanwhile = (label: string): string =>
  `没有保存：“${label}”在您打开这个页面之后被改过。请刷新页面，看过新的内容再改。`;

/** What a field's control submits while nobody touches it. */
export function entriesOf({ kind, options = [] }: Field, value: unknown): string[] {
  if (kind === "toggle") return value === true ? ["on"] : [];
  if (kind !== "many") return [[value ?? ""].flat().join("\n")];
  return options
    .filter(([option]) => !Array.isArray(value) || value.includes(option))
    .map(([option]) => `${option}`);
}

const textOf = (entries: unknown[]): string => entries.join("\n").replace(/\r\n?/g, "\n").trim();

/** The value of the hidden field `SHOWN`. */
export function shownValues(fields: Field[], values: unknown): string {
  return `${new URLSearchParams(fields.map((field) => [field.name, textOf(entriesOf(field, valueAt(values, field.name)))]))}`;
}

/** The form with every untouched field at its `current` value. An edit to a value that has since changed is refused. */
export function keepOnlyEdits(
  fields: Field[],
  form: FormData,
  current: unknown,
): FormData | { refusal: string } {
  const shown = new URLSearchParams(`${form.get(SHOWN) ?? shownValues(fields, current)}`);
  const merged = new FormData();
  for (const field of fields) {
    const { name, label } = field;
    const [typed, stored] = [form.getAll(name), entriesOf(field, valueAt(current, name))];
    const edited = textOf(typed) !== shown.get(name);
    if (edited && textOf(stored) !== shown.get(name) && textOf(stored) !== textOf(typed))
      return { refusal: changedMeanwhile(label) };
    for (const entry of edited ? typed : stored) merged.append(name, entry);
  }
  return merged;
}
