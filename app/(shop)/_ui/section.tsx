import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

export function PageTitle({ children, note }: { children: ReactNode; note?: string }): ReactNode {
  return (
    <div className="mb-5">
      <h1 className="text-2xl font-bold md:text-3xl">{children}</h1>
      {note && <p className="mt-1.5 text-sm text-stone-600">{note}</p>}
    </div>
  );
}

interface SectionProps {
  title: string;
  moreHref?: string;
  children: ReactNode;
}

export function Section({ title, moreHref, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="mt-10 md:mt-14">
      <div className="mb-4 flex items-center justify-between gap-4">
        <h2 className="text-xl font-bold md:text-2xl">{title}</h2>
        {moreHref && (
          <Link
            href={moreHref}
            className="flex shrink-0 items-center py-1 text-sm text-stone-600 hover:text-accent"
          >
            查看全部
            <ChevronRight aria-hidden size={16} />
          </Link>
        )}
      </div>
      {children}
    </section>
  );
}
