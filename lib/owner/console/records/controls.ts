import type { ZoneClock } from "@/lib/config/time-zone";
import type { CsvCell } from "@/lib/importing/csv-output";
import type { NativeColumn } from "@/lib/importing/records/native-columns";
import { listing, promotionType, universal, verdict, yesOrNo } from "@/lib/importing/values/choices";
import { benefit, money, quantity, salePrice, stock, threshold } from "@/lib/importing/values/numbers";
import { orderState } from "@/lib/importing/values/order-state";
import { codes, list, richText, wholeText } from "@/lib/importing/values/texts";
import { endMoment, moment, shippingEvents } from "@/lib/importing/values/times";
import type { ValueType } from "@/lib/importing/values/types";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { PROMOTION_TYPES } from "@/lib/shop/promotions/best-deal";
import { VERDICT_LABELS } from "../wording";

type Control = "line" | "decimal" | "numeric" | "time" | "prose" | "list";

const CONTROLS = new Map<ValueType<unknown>, Control>([
  [money, "decimal"],
  [salePrice, "decimal"],
  [threshold, "decimal"],
  [benefit, "decimal"],
  [stock, "numeric"],
  [quantity, "numeric"],
  [moment, "time"],
  [endMoment, "time"],
  [richText, "prose"],
  [wholeText, "prose"],
  [list, "list"],
  [codes, "list"],
  [shippingEvents, "list"],
]);

/** The first is a new record's. */
const CHOICES = new Map<ValueType<unknown>, unknown[]>([
  [listing, [true, false]],
  [universal, [false, true]],
  [yesOrNo, [false, true]],
  [promotionType, PROMOTION_TYPES],
  [verdict, Object.keys(VERDICT_LABELS)],
  [orderState, Object.keys(ORDER_STATUS)],
]);

export const controlOf = ({ type }: NativeColumn): Control => CONTROLS.get(type) ?? "line";

export function choicesOf({ type }: NativeColumn, clock: ZoneClock): CsvCell[] | undefined {
  return CHOICES.get(type)?.map((value) => type.write(value, clock));
}

/** A value exactly as its control gives it back when left alone. */
export function textOf(column: NativeColumn, value: unknown, clock: ZoneClock): string {
  if (value === null || value === undefined) return "";
  switch (controlOf(column)) {
    case "time":
      return new Date(clock.toWall(value as number)).toISOString().slice(0, 16);
    case "prose":
      return tidy(value);
    case "list":
      return tidy((value as unknown[]).map((entry) => column.type.write([entry], clock)).join("\n"));
    default:
      return oneLine(column.type.write(value, clock));
  }
}

export const tidy = (text: unknown): string => String(text).replace(/\r\n?/g, "\n").trim();

export const oneLine = (text: unknown): string => tidy(text).replaceAll("\n", " ");
