import type { ReactNode } from "react";
import type { ColumnChanges } from "@/lib/importing/types";
import { Disclosure } from "../../../_ui/disclosure";

const EMPTY = "（空）";

/** The stored values that an import would overwrite, beside the file's. */
export function Changes({ changes }: { changes: ColumnChanges[] }): ReactNode {
  return (
    <section aria-label="会被覆盖的内容" className="space-y-1 rounded-lg border border-stone-200 p-3">
      <h4 className="font-medium">这些现有内容会被覆盖</h4>
      {changes.map(({ header, count, examples }) => (
        <Disclosure key={header} open summary={`${header}：${count} 条`}>
          <ul className="space-y-1 pl-5 wrap-anywhere">
            {[...examples.entries()].map(([number, { record, before, after }]) => (
              <li key={number} className="gap-x-4 sm:grid sm:grid-cols-[minmax(0,20rem)_1fr]">
                <p className="truncate text-stone-500">{record}</p>
                <p>
                  <del className="text-stone-500">{before || EMPTY}</del> →{" "}
                  <ins className="font-medium no-underline">{after || EMPTY}</ins>
                </p>
              </li>
            ))}
            {count > examples.length && (
              <li className="text-stone-500">{`另有 ${count - examples.length} 条`}</li>
            )}
          </ul>
        </Disclosure>
      ))}
    </section>
  );
}
