import { isDeepStrictEqual } from "node:util";
import { editHome } from "@/lib/config/edit-home";
import type { OwnerServices } from "@/lib/owner/services";
import { type Field, labelRefusal, readField, valueAt } from "./fields";
import { keepOnlyEdits } from "./shown-values";

const HOURS = "shop.hours";

/** Working hours are set or absent as a whole. Chosen days with no times mean all of those days. */
function readHours(entered: Map<string, unknown>): { hours?: object } | { refusal: string } {
  const [start, end, days] = ["start", "end", "days"].map((key) => entered.get(`${HOURS}.${key}`));
  const { length } = days as number[];
  if (!start !== !end) return { refusal: "上班时间和下班时间要一起选，或者都选“全天在线”。" };
  if (!start) return length % 7 === 0 ? {} : { hours: { days, start: "00:00", end: "24:00" } };
  if (start === end) return { refusal: "上班时间和下班时间不能相同。" };
  return length > 0 ? { hours: { days, start, end } } : { refusal: "请至少选一天上班。" };
}

/** Writes only the fields that differ from what is in use, so that untouched defaults stay out of the file. */
export function saveFields(
  services: OwnerServices,
  fields: Field[],
  submitted: FormData,
): { changed: string[] } | { refusal: string } {
  const { config } = services.config.current();
  const form = keepOnlyEdits(fields, submitted, config);
  if ("refusal" in form) return form;
  const entered = new Map(fields.map((field) => [field.name, readField(field, form)]));
  const wanted = new Map([...entered].filter(([name]) => !name.startsWith(`${HOURS}.`)));
  if (wanted.size < entered.size) {
    const read = readHours(entered);
    if ("refusal" in read) return read;
    wanted.set(HOURS, read.hours);
  }
  const changes = [...wanted].filter(([name, value]) => {
    const current = valueAt(config, name);
    const blank = current === "" || isDeepStrictEqual(current, []);
    return !isDeepStrictEqual(current, value) && !(blank && value === undefined);
  });
  const refusal = editHome(services, {
    config: changes.map(([name, value]) => ({ path: name.split("."), value })),
  });
  if (refusal) return { refusal: labelRefusal(refusal, fields) };
  return {
    changed: changes.map(([name]) => fields.find((field) => field.name === name)?.label ?? "上班时间"),
  };
}
