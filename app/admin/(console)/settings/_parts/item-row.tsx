import type { ReactNode } from "react";

/** One entry of a flush card's list. `children` describe it. */
export function ItemRow(props: { title: ReactNode; actions?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-3 gap-y-2 border-b border-stone-100 px-4 py-3 last:border-0">
      <div className="min-w-0 flex-1 basis-40">
        <h3 className="flex flex-wrap items-center gap-2 font-medium">{props.title}</h3>
        <div className="leading-6 text-stone-600">{props.children}</div>
      </div>
      {props.actions && <div className="flex max-w-full items-start gap-2">{props.actions}</div>}
    </li>
  );
}
