import { z } from "zod";

export const text = z
  .string()
  .nullish()
  .transform((value) => value?.trim() ?? "");

export const nodesOf = <T>(node: z.ZodType<T>) =>
  z.object({ nodes: z.array(node) }).transform(({ nodes }) => nodes);
