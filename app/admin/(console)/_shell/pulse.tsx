"use client";
import { useRouter } from "next/navigation";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { Notice } from "@/app/admin/_ui/page-parts";
import type { Pulse } from "@/lib/owner/console/types";

const POLL_MS = 3000;
const PulseContext = createContext<Pulse | null>(null);

export function usePulse(): Pulse | null {
  return use(PulseContext);
}

/** Keeps the counts of waiting work fresh on every page. */
export function PulseProvider({ initial, children }: { initial: Pulse; children: ReactNode }): ReactNode {
  const [polled, setPolled] = useState<{ since: Pulse; pulse: Pulse }>();
  const [trouble, setTrouble] = useState("");
  useEffect(() => {
    const timer = setInterval(async () => {
      try {
        const response = await fetch("/admin/inbox/pulse", { signal: AbortSignal.timeout(POLL_MS * 3) });
        if (response.status === 401) return setTrouble("登录已失效，请刷新页面后重新登录。");
        if (!response.ok) throw new Error(response.statusText);
        setPolled({ since: initial, pulse: await response.json() });
        setTrouble("");
      } catch {
        setTrouble("暂时连不上服务器，收不到新消息。正在重试…");
      }
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [initial]);
  const pulse = polled?.since === initial ? polled.pulse : initial;
  // So that a console left open in a background tab still shows that someone is waiting.
  useEffect(() => {
    document.title =
      (pulse.inbox ? `（${pulse.inbox} 位在等）` : "") + document.title.replace(/^（.+?）/, "");
  }, [pulse]);
  return (
    <PulseContext value={pulse}>
      {trouble && (
        <div className="sticky top-12 z-10 p-2 md:top-0">
          <Notice tone="warning">{trouble}</Notice>
        </div>
      )}
      {children}
    </PulseContext>
  );
}

/** Reloads the page's data whenever the inbox or a request changes, leaving drafts as they are. */
export function RefreshWithPulse({ version }: { version: string }): ReactNode {
  const latest = usePulse()?.version;
  const router = useRouter();
  useEffect(() => {
    if (latest !== version) router.refresh();
  }, [latest, version, router]);
  return null;
}
