import { Inbox, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

/** `children` say what will appear here, or what to do next. */
export function EmptyState(props: { title: string; icon?: LucideIcon; children?: ReactNode }): ReactNode {
  const Icon = props.icon ?? Inbox;
  return (
    <div className="flex flex-col items-center gap-2 px-4 py-10 text-center">
      <Icon aria-hidden className="size-8 text-stone-300" />
      <p className="font-medium">{props.title}</p>
      {props.children && <div className="max-w-md leading-6 text-stone-500">{props.children}</div>}
    </div>
  );
}
