import { useRouter } from "next/navigation";
import { useState } from "react";
import type { Job, JobReport } from "@/lib/importing/console/job";
import { describeProgress } from "@/lib/importing/problems";
import type { Kind } from "@/lib/importing/types";
import { requestJob, uploadFile } from "./requests";

export interface ImportFlow {
  /** The latest run and what it reported. */
  last?: { job: Job; report: JobReport };
  busy?: { label: string; share?: number };
  error: string;
  start(file: File, kind: Kind): void;
  rerun(changes: Partial<Job>): void;
  reset(): void;
}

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
      // The preview skips faulty rows, to show what the others would do.
      const preview = { kind, name: file.name, dryRun: true, skipInvalid: true, wholeCatalog: false };
      run("正在上传…", async () => ({ ...preview, upload: await uploadFile(file) }));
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
