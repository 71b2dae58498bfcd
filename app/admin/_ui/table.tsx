import type { ReactNode } from "react";

/** `children` are plain `<tr>` rows of `<td>`. A table wider than the screen scrolls sideways. */
export function Table({ columns, children }: { columns: string[]; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-left wrap-break-word tabular-nums [&_td]:px-4 [&_td]:py-2.5">
        <thead className="bg-stone-50 text-xs whitespace-nowrap text-stone-600">
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" className="px-4 py-2 font-medium">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody className="divide-y divide-stone-100">{children}</tbody>
      </table>
    </div>
  );
}
