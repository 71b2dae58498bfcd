import type { ReactNode } from "react";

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
