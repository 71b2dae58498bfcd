import { PassThrough, Readable } from "node:stream";
import type { Account } from "@/db/schema/chat/records";
import { type Job, type JobEvent, jobSchema } from "@/lib/importing/console/job";
import { runJob } from "@/lib/importing/console/run-job";
import { discardUpload, fetchUpload } from "@/lib/importing/console/uploads";
import { describeCounts } from "@/lib/importing/problems";
import { KIND_NAMES } from "@/lib/importing/types";
import { accountRoute, audit } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";

const INTERRUPTED = "导入意外中断。导入只会全部生效或全不生效，可以放心再试一次；文件很大时请先拆小。";

async function run(job: Job, account: Account, send: (event: JobEvent) => void): Promise<void> {
  const runtime = getRuntime();
  const report = await runJob(runtime, job, send);
  if (report?.outcome === "accepted" && !job.dryRun) {
    await audit(account, `导入${KIND_NAMES[job.kind]}`, describeCounts(report));
    await discardUpload(runtime, job.upload);
  }
  send(report ? { report } : { failure: INTERRUPTED });
}

/** Answers with a line of JSON for each event. An import runs to its end even if the page is closed. */
export const POST = accountRoute("owner", async (request, account) => {
  const { data: job } = jobSchema.safeParse(await request.json().catch(() => null));
  if (!job) return errorResponse(400, "invalid_request", "提交的内容不完整，请刷新页面后重试。");
  if (!(await fetchUpload(getRuntime(), job.upload))) {
    return errorResponse(404, "upload_expired", "上传的文件已过期，请重新选择文件。");
  }
  const lines = new PassThrough();
  const send = (event: JobEvent) => lines.destroyed || lines.write(`${JSON.stringify(event)}\n`);
  run(job, account, send)
    .catch((err) => {
      getRuntime().log.error({ err }, "import failed");
      send({ failure: INTERRUPTED });
    })
    .finally(() => lines.end());
  const headers = { "Content-Type": "application/x-ndjson", "X-Accel-Buffering": "no" };
  return new Response(Readable.toWeb(lines) as ReadableStream, { headers });
});
