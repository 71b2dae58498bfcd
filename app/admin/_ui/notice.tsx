import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <div
      role={tone === "bad" ? "alert" : undefined}
      className={`w-full rounded-lg px-3 py-2 leading-6 ${TONES[tone]}`}
    >
      {children}
    </div>
  );
}
