// The console's import: reads a job on standard input and writes a line of JSON for each event.
import { json } from "node:stream/consumers";
import { type JobEvent, jobSchema } from "@/lib/importing/console/job";
import { uploadPath } from "@/lib/importing/console/uploads";
import { importPath } from "@/lib/importing/import-path";
import { shopOf } from "@/lib/shop/shop";
import { openHomeInBackground } from "./open-home";

const REJECTIONS_SENT = 200;

const send = (event: JobEvent) => process.stdout.write(`${JSON.stringify(event)}\n`);

const job = jobSchema.parse(await json(process.stdin));
const runtime = await openHomeInBackground();
const file = { kind: job.kind, name: job.name, path: uploadPath(runtime.home, job.upload) };
const report = await importPath(shopOf(runtime), file, {
  ...job,
  onProgress: (progress) => send({ progress }),
});
const rejectedRows = new Set(report.rejected.map(({ row }) => row)).size;
send({ report: { ...report, rejected: report.rejected.slice(0, REJECTIONS_SENT), rejectedRows } });
