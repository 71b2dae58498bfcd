import type { ReactNode } from "react";
import { readPulse } from "@/lib/owner/console/pulse";
import { currentAccount } from "@/lib/server/console/access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { NavigationBars } from "./_shell/navigation-bars";
import { PulseProvider } from "./_shell/pulse";
import { ConfigProblems } from "./settings/_parts/config-problems";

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
