import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-stone-100 text-stone-700",
  accent: "bg-accent-soft text-accent-strong",
  good: "bg-emerald-50 text-emerald-800",
  warning: "bg-amber-50 text-amber-900",
  bad: "bg-red-50 text-red-800",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`inline-block rounded-md px-1.5 py-0.5 text-xs font-medium ${TONES[tone]}`}>
      {children}
    </span>
  );
}
