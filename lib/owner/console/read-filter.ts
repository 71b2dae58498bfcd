import { z } from "zod";
import type { ConversationFilter } from "@/db/console/conditions";
import { daysAfter, startOfDate } from "@/lib/config/time-zone";
import type { Flag } from "@/lib/protocol/trace";
import type { SearchParams } from "./paging";
import { FLAG_LABELS } from "./wording";

/** The `model` parameter for replies that no model wrote. */
export const NO_MODEL = "-";

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const date = optional(z.iso.date().refine((text) => text >= "1970" && text < "9999"));

/** The list's address. A value that makes no sense is left out, and the form shows it as unset. */
const paramsSchema = z.object({
  q: optional(
    z
      .string()
      .trim()
      .min(1)
      .transform((text) => text.slice(0, 100)),
  ),
  view: optional(z.literal("queue")),
  from: date,
  to: date,
  flag: optional(z.enum(Object.keys(FLAG_LABELS) as Flag[])),
  rating: optional(z.enum(["up", "down"])),
  outcome: optional(z.enum(["product_click", "cart_add", "resolved"])),
  model: optional(z.string().min(1)),
});

export type ListParams = z.infer<typeof paramsSchema>;

export function readListParams(params: SearchParams): ListParams {
  return paramsSchema.parse(params);
}

/** Both dates are whole days in the shop's zone. */
export function filterOf(params: ListParams, timeZone: string): ConversationFilter {
  const { q, view, from, to, flag, rating, outcome, model } = params;
  return {
    query: q,
    queued: view === "queue",
    from: from ? startOfDate(from, timeZone) : undefined,
    to: to ? startOfDate(daysAfter(to, 1), timeZone) : undefined,
    flag,
    rating,
    event: outcome === "resolved" ? undefined : outcome,
    resolved: outcome === "resolved",
    model: model === NO_MODEL ? null : model,
  };
}
