import { type Field, valueAt } from "@/lib/owner/console/settings/fields";
import { entriesOf, SHOWN, shownValues } from "@/lib/owner/console/settings/shown-values";

/** A submitted form; a list is a field given more than once. */
export function formOf(fields: Record<string, string | string[]>) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) form.append(name, value);
  }
  return form;
}

/** Fields drawn with `values`. Gives what a browser submits once `typed` is entered over them. */
export function openForm(fields: Field[], values: unknown) {
  const drawn = fields.map((field) => [
    field.name,
    entriesOf(field, valueAt(values, field.name)).map((text) => text.replaceAll("\n", "\r\n")),
  ]);
  return (typed = {}) =>
    formOf({ ...Object.fromEntries(drawn), [SHOWN]: shownValues(fields, values), ...typed });
}
