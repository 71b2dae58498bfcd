import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Folders } from "@/lib/config/types";
import type { Job, JobEvent, JobReport } from "./job";

/**
 * Runs an import in a process of its own, so that the server goes on answering shoppers and survives
 * whatever the file does. Null when that process ended without a report.
 */
export async function runJob(
  { home, packageRoot }: Folders,
  job: Job,
  onEvent: (event: JobEvent) => void,
): Promise<JobReport | null> {
  const worker = spawn(
    process.execPath,
    [join(/* turbopackIgnore: true */ packageRoot, "dist", "import-worker.js")],
    {
      env: { ...process.env, DAOGOU_HOME: home },
      stdio: ["pipe", "pipe", "inherit"],
      windowsHide: true,
    },
  );
  // A worker that cannot start, or dies early, shows as the end of its output.
  worker.on("error", () => worker.stdout.push(null));
  worker.stdin.on("error", () => {}).end(JSON.stringify(job));
  let report: JobReport | null = null;
  for await (const line of createInterface({ input: worker.stdout })) {
    const event: JobEvent = JSON.parse(line);
    if ("report" in event) report = event.report;
    else onEvent(event);
  }
  return report;
}
