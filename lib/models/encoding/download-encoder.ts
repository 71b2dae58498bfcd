import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";

export const ENCODER_FILES = {
  config: "config.json",
  tokenizer: "tokenizer.json",
  tokenizerConfig: "tokenizer_config.json",
  weights: "onnx/model_quantized.onnx",
};

const STALL_MS = 60_000;
const ADVICE = "可以在后台“设置 → 模型”里填写镜像地址，或填写已经下载好的文件夹。";

export interface Download {
  hub: string;
  model: string;
  folder: string;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

async function downloadFile(
  { hub, model, folder, signal, onProgress }: Download,
  file: string,
): Promise<void> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), STALL_MS);
  const target = join(folder, file);
  const partial = `${target}.${process.pid}.partial`;
  try {
    const url = `${hub.replace(/\/+$/, "")}/${model}/resolve/main/${file}`;
    const response = await fetch(url, { signal: AbortSignal.any([signal, stalled.signal]) }).catch(() => {
      throw new Error(`连不上 ${URL.parse(hub)?.host || hub}。${ADVICE}`);
    });
    if (!response.ok || !response.body)
      throw new Error(`${new URL(hub).host} 没有提供 ${file}（${response.status}）。请检查模型名；${ADVICE}`);
    const total = Number(response.headers.get("content-length"));
    await mkdir(dirname(target), { recursive: true });
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      let done = 0;
      for await (const chunk of chunks) {
        timer.refresh();
        done += chunk.length;
        if (file === ENCODER_FILES.weights) onProgress(done, total);
        yield chunk;
      }
    }
    await pipeline(counted(response.body as AsyncIterable<Uint8Array>), createWriteStream(partial)).catch(
      ({ code }: NodeJS.ErrnoException) => {
        throw new Error(code === "ENOSPC" ? "磁盘空间不足，无法下载。" : `下载中断了。${ADVICE}`);
      },
    );
    await rename(partial, target);
  } finally {
    clearTimeout(timer);
    await rm(partial, { force: true });
  }
}

/** Fetches the files that the folder lacks. Each appears only when it is whole. */
export async function downloadEncoder(download: Download): Promise<void> {
  for (const file of Object.values(ENCODER_FILES))
    if (!existsSync(join(download.folder, file))) await downloadFile(download, file);
}
