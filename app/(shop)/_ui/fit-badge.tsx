import type { ReactNode } from "react";
import type { FitVerdict } from "@/lib/protocol/parts";

const LOOKS: Record<FitVerdict, { label: string; colors: string }> = {
  fits: { label: "适配", colors: "bg-emerald-50 text-emerald-800" },
  conditional: { label: "有条件适配", colors: "bg-amber-50 text-amber-800" },
  no: { label: "不适配", colors: "bg-red-50 text-red-800" },
  unknown: { label: "适配未确认", colors: "bg-stone-100 text-stone-700" },
};

export function FitBadge({ verdict }: { verdict: FitVerdict }): ReactNode {
  const { label, colors } = LOOKS[verdict];
  return (
    <span className={`rounded px-1.5 py-0.5 text-xs font-medium whitespace-nowrap ${colors}`}>{label}</span>
  );
}
