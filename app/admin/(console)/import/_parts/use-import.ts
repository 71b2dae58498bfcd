import { useRouter } from "next/navigation";
import { useState } from "react";
import type { Job, JobReport } from "@/lib/importing/console/job";
import { describeProgress } from "@/lib/importing/problems";
import type { Kind } from "@/lib/importing/types";
import { requestJob, uploadAddress, uploadFile } from "./requests";

export interface ImportFlow {
  /** The latest run and what it reported. */
  last?: { job: Job; report: JobReport };
  busy?: { label: string; share?: number };
  error: string;
  start(file: File, kind: Kind): void;
  startAddress(address: string, allowPrivate: boolean): void;
  rerun(changes: Partial<Job>): void;
  reset(): void;
}

/** A preview skips faulty rows, to show what the others would do. */
const PREVIEW = { dryRun: true, skipInvalid: true, wholeCatalog: false };

export function useImport(): ImportFlow {
  const [last, setLast] = useState<ImportFlow["last"]>();
  const [busy, setBusy] = useState<ImportFlow["busy"]>();
  const [error, setError] = useState("");
  const router = useRouter();

  async function run(label: string, prepare: () => Promise<Job>): Promise<void> {
    setError("");
    setBusy({ label });
    try {
      const job = await prepare();
      const report = await requestJob(job, (progress) =>
        setBusy({ label: describeProgress(progress), share: progress.done / progress.total || undefined }),
      );
      setLast({ job, report });
      if (!job.dryRun) router.refresh();
    } catch (cause) {
      setError((cause as Error).message);
    } finally {
      setBusy(undefined);
    }
  }

  return {
    last,
    busy,
    error,
    start(file, kind) {
      setLast(undefined);
      run("正在上传…", async () => ({ ...PREVIEW, kind, name: file.name, upload: await uploadFile(file) }));
    },
    startAddress(address, allowPrivate) {
      setLast(undefined);
      run("正在读取网页…", async () => ({
        ...PREVIEW,
        kind: "knowledge",
        ...(await uploadAddress(address, allowPrivate)),
      }));
    },
    rerun: (changes) =>
      last &&
      run("正在读取文件…", async () => ({ ...last.job, dryRun: true, skipInvalid: true, ...changes })),
    reset() {
      setLast(undefined);
      setError("");
    },
  };
}
