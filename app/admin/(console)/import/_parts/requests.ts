import type { Job, JobEvent, JobReport } from "@/lib/importing/console/job";
import { MAX_FILE_BYTES, TOO_LARGE } from "@/lib/importing/problems";
import type { Progress } from "@/lib/importing/types";

const DISCONNECTED = "与服务器的连接断开了。已经开始的导入会继续完成，可以稍后在“操作记录”里查看。";

async function post(path: string, body: BodyInit): Promise<Response> {
  const response = await fetch(`/admin/import/${path}`, { method: "POST", body }).catch(() => {
    throw new Error("连不上服务器，请检查网络后再试一次。");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  const byProxy =
    response.status === 413
      ? "文件被反向代理拒绝了，请调大它的上传上限（nginx 是 client_max_body_size）。"
      : null;
  throw new Error(refusal?.error?.message ?? byProxy ?? `服务器出错了（${response.status}），请稍后再试。`);
}

export async function uploadFile(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  return (await (await post("upload", file)).json()).upload;
}

export async function uploadAddress(
  address: string,
  allowPrivate: boolean,
): Promise<Pick<Job, "name" | "upload">> {
  return (await post("fetch", JSON.stringify({ address, allowPrivate }))).json();
}

export async function requestJob(job: Job, onProgress: (progress: Progress) => void): Promise<JobReport> {
  const reader = (await post("run", JSON.stringify(job))).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  let unfinished = "";
  for (;;) {
    const text = (await reader?.read().catch(() => undefined))?.value;
    if (text === undefined) throw new Error(DISCONNECTED);
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop() ?? "";
    for (const event of lines.map((line): JobEvent => JSON.parse(line))) {
      if ("report" in event) return event.report;
      if ("failure" in event) throw new Error(event.failure);
      onProgress(event.progress);
    }
  }
}
