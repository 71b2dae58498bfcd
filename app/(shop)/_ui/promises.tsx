import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";

export function Promises({ promises, className }: { promises: string[]; className: string }): ReactNode {
  return (
    <ul
      className={`grid grid-cols-2 gap-2 text-sm text-stone-700 md:flex md:flex-wrap md:gap-x-6 ${className}`}
    >
      {promises.map((promise) => (
        <li key={promise} className="flex items-center gap-1.5">
          <BadgeCheck aria-hidden size={17} className="text-accent" />
          {promise}
        </li>
      ))}
    </ul>
  );
}
