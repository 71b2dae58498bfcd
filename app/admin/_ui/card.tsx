import type { ReactNode } from "react";

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding around the body, for a table or a list of rows. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, children }: CardProps): ReactNode {
  return (
    <section
      aria-label={title}
      className="min-w-0 overflow-hidden rounded-xl border border-stone-200 bg-white"
    >
      {title && (
        <header className="flex items-start justify-between gap-3 border-b border-stone-100 px-4 py-3">
          <div className="min-w-0">
            <h2 className="text-base font-semibold">{title}</h2>
            {description && <p className="mt-0.5 text-xs leading-5 text-stone-500">{description}</p>}
          </div>
          {actions}
        </header>
      )}
      <div className={flush ? undefined : "p-4"}>{children}</div>
    </section>
  );
}
