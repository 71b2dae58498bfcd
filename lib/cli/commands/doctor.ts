import { formatReport } from "@/lib/owner/doctor/format-report";
import { runDoctor } from "@/lib/owner/doctor/run-doctor";
import { openHome } from "../open-home";

export async function doctor({ json = false }: { json?: boolean }): Promise<void> {
  const runtime = await openHome();
  if (!json) console.error("正在检查配置，并实际调用每个模型…");
  const report = await runDoctor(runtime);
  console.log(json ? JSON.stringify(report, null, 2) : formatReport(report));
  process.exitCode = report.ok ? 0 : 1;
}
