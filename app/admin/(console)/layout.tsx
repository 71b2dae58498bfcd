import type { ReactNode } from "react";
import { describeProblem } from "@/lib/config/parse-config";
import { readPulse } from "@/lib/owner/console/pulse";
import { currentAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { Notice } from "../_ui/page-parts";
import { NavigationBars } from "./_shell/navigation-bars";
import { PulseProvider } from "./_shell/pulse";

export function ConfigProblems(): ReactNode {
  const problems = new Set(getRuntime().config.current().problems.map(describeProblem));
  if (problems.size === 0) return null;
  return (
    <Notice tone="bad">
      <p className="font-medium">数据文件夹里的配置文件有错，它的内容没有生效。改正并保存后会自动恢复。</p>
      <ul className="list-disc pl-5">
        {[...problems].map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
      </ul>
    </Notice>
  );
}

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const account = await currentAccount();
  // Next skips layouts when it navigates, so turning people away is each page's own job.
  if (!account) return children;
  const { db, config } = getRuntime();
  return (
    <div className="pt-12 pb-20 md:py-0 md:pl-56">
      <PulseProvider initial={await readPulse(db)}>
        <NavigationBars account={account} shopName={config.current().config.shop.name} />
        <main className="mx-auto max-w-6xl space-y-4 p-4 md:p-8">
          {account.role === "owner" && <ConfigProblems />}
          {children}
        </main>
      </PulseProvider>
    </div>
  );
}
