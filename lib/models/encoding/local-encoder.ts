import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { ENCODER_FILES } from "./download-encoder";
import type { Encoder } from "./types";

/** The worker's first message, and then one for each text that it is sent. */
export type WorkerReply =
  { id: string } | { vector: Float32Array } | { failure: string } | { unsupported: true };

/** With this many shoppers' texts waiting, another would come too late to be of use. */
const MOST_WAITING = 6;
const PATIENCE_MS = 300;
const UNSUPPORTED =
  "这台机器加载不了编码器的运行库。Windows 请先安装微软的 Visual C++ 运行库（vc_redist）；32 位系统和 Alpine Linux 不支持，可以改用 Ollama 等服务的向量模型。";

export class UnreadableEncoder extends Error {}

/** The encoder has a process of its own: if the machine runs out of memory, it is that one which goes. */
export async function startLocalEncoder(
  packageRoot: string,
  { folder, pooling = "" }: { folder: string; pooling?: string },
): Promise<Encoder> {
  const lacking = Object.values(ENCODER_FILES).filter((file) => !existsSync(join(folder, file)));
  if (lacking[0]) throw new Error(`文件夹 ${folder} 里缺少 ${lacking.join("、")}。`);
  const worker = fork(join(packageRoot, "dist", "encoder-worker.js"), [folder, pooling], {
    serialization: "advanced",
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const gone = new AbortController();
  worker.on("exit", () => gone.abort()).on("error", () => gone.abort());
  const reply = async <T extends WorkerReply>(): Promise<T> => {
    const [said] = (await once(worker, "message", { signal: gone.signal }).catch(() => {
      throw new Error("编码器的进程退出了，多半是内存不足。");
    })) as [WorkerReply];
    if ("id" in said || "vector" in said) return said as T;
    worker.kill();
    if ("unsupported" in said) throw new Error(UNSUPPORTED);
    throw new UnreadableEncoder(`无法运行这个模型：${said.failure.slice(0, 200)}`);
  };
  const { id } = await reply<{ id: string }>();
  const queue = new PQueue({ concurrency: 1 });
  const enqueue = (text: string, priority: number): Promise<Float32Array> =>
    queue.add(
      async () => {
        worker.send(text, () => {});
        return (await reply<{ vector: Float32Array }>()).vector;
      },
      { priority },
    );
  return {
    id,
    batch: 4,
    encode: (texts) => Promise.all(texts.map((text) => enqueue(text, 0))),
    async encodeNow(text) {
      if (queue.sizeBy({ priority: 1 }) >= MOST_WAITING) return undefined;
      return Promise.race([enqueue(text, 1), sleep(PATIENCE_MS, undefined, { ref: false })]);
    },
    close: () => void worker.kill(),
  };
}
