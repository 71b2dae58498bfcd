import Link from "next/link";
import type { ReactNode } from "react";

/** Links that switch between views of one page. */
export function Tabs({ tabs }: { tabs: { label: string; href: string; current: boolean }[] }): ReactNode {
  return (
    <div className="flex w-fit max-w-full gap-1 overflow-x-auto rounded-lg bg-stone-200/60 p-1">
      {tabs.map(({ label, href, current }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={current ? "page" : undefined}
          className={`rounded-md px-3 py-1.5 whitespace-nowrap ${current ? "bg-white font-medium shadow-xs" : "text-stone-600 hover:text-stone-900"}`}
        >
          {label}
        </Link>
      ))}
    </div>
  );
}
