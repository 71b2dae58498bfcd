import type { z } from "zod";
import type { Pulled } from "./types";

/** A platform's record as rows. One of an unknown shape is a fault of its own, and stops no other. */
export function pulledFrom<T>(
  { id, label }: Pick<Pulled, "id" | "label">,
  record: unknown,
  schema: z.ZodType<T>,
  rowsOf: (record: T) => Pulled["rows"],
): Pulled {
  const { success, data, error } = schema.safeParse(record);
  return success
    ? { id, label, rows: rowsOf(data) }
    : { id, label, rows: [], fault: `平台给出的 ${error.issues[0]?.path.join(".")} 读不懂。` };
}

export function* inBatches<T>(items: T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

/** The different ones of those that are filled. */
export const joined = (texts: (string | null | undefined)[], separator: string): string =>
  [...new Set(texts)].filter(Boolean).join(separator);
