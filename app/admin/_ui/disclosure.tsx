import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Disclosure(props: { summary: ReactNode; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details open={props.open} className="open:[&>summary>svg]:rotate-90">
      <summary className="flex min-h-8 list-none items-center gap-1 text-stone-700 hover:text-stone-950 [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-stone-400 transition-transform" />
        {props.summary}
      </summary>
      <div className="pt-1">{props.children}</div>
    </details>
  );
}
