import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatTime } from "@/lib/config/time-zone";
import type { Report } from "./build-report";
import { formatReport } from "./format-report";

export function saveReport(
  folder: string,
  report: Report,
  timeZone: string,
): { json: string; markdown: string } {
  const time = formatTime(report.finishedAt, timeZone, "YYYYMMDD-HHmmss");
  const model = report.model ? `-${report.model.name.replace(/[^\p{L}\p{N}.-]+/gu, "_")}` : "";
  const path = join(folder, `${time}-${report.system}${model}`);
  const files = { json: `${path}.json`, markdown: `${path}.md` };
  writeFileSync(files.json, JSON.stringify(report, null, 2));
  writeFileSync(files.markdown, formatReport(report));
  return files;
}
