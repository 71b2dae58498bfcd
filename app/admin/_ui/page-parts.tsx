import { ChevronRight, Inbox, type LucideIcon } from "lucide-react";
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

/** `children` are the page's own actions. */
export function PageHeader(props: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <header className="flex flex-wrap items-end justify-between gap-3">
      <div className="min-w-0">
        <h1 className="text-xl font-semibold">{props.title}</h1>
        {props.description && <p className="mt-1 text-stone-600">{props.description}</p>}
      </div>
      {props.children && <div className="flex flex-wrap items-center gap-2">{props.children}</div>}
    </header>
  );
}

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
