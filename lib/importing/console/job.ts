import { z } from "zod";
import { type ImportReport, KINDS, type Progress } from "../types";

export const jobSchema = z.object({
  upload: z.uuid(),
  name: z.string().max(300),
  kind: z.enum(KINDS),
  dryRun: z.boolean(),
  skipInvalid: z.boolean(),
  wholeCatalog: z.boolean(),
  replaceAttributes: z.boolean().optional(),
  mapping: z.record(z.string(), z.string()).optional(),
  document: z
    .object({ title: z.string().max(200), skus: z.array(z.string()), categories: z.array(z.string()) })
    .partial()
    .optional(),
});

export type Job = z.infer<typeof jobSchema>;

/** Holds only the first rejections; `rejectedRows` counts the rows of them all. */
export type JobReport = ImportReport & { rejectedRows: number };

export type JobEvent = { progress: Progress } | { report: JobReport } | { failure: string };
