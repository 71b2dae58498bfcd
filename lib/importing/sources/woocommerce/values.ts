import { z } from "zod";

/** Plugins turn strings into numbers, and leave fields out or null. */
export const text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => String(value ?? "").trim());

/** A `_gmt` field, which comes without its zone. */
export const moment = text.transform((time) => time && `${time}Z`);

export const listOf = <T>(item: z.ZodType<T>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
