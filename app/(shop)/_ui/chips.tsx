import type { ReactNode } from "react";
import { Link } from "./link";

interface ChipsProps {
  label: string;
  options: { text: string; href: string; current: boolean }[];
}

/** Links that change what the page lists, and leave the scroll position alone. */
export function Chips({ label, options }: ChipsProps): ReactNode {
  return (
    <nav aria-label={label} className="swipe-row mb-4">
      {options.map(({ text, href, current }) => (
        <Link key={href} href={href} scroll={false} aria-current={current} className="chip">
          {text}
        </Link>
      ))}
    </nav>
  );
}
