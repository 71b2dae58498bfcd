import type { ReactNode } from "react";
import { Disclosure } from "@/app/admin/_ui/page-parts";
import { Table } from "@/app/admin/_ui/table";
import type { ColumnChanges, Preview } from "@/lib/importing/types";

const EMPTY = "（空）";

/** The stored values that an import would overwrite, beside the file's. */
export function Changes({ changes, done }: { changes: ColumnChanges[]; done?: boolean }): ReactNode {
  return (
    <section
      aria-label={done ? "改动的内容" : "会被覆盖的内容"}
      className="space-y-1 rounded-lg border border-stone-200 p-3"
    >
      <h4 className="font-medium">{done ? "改动的内容" : "这些现有内容会被覆盖"}</h4>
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

export function Lines({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="max-h-64 space-y-1 overflow-y-auto wrap-break-word">
      {[...new Set(lines)].map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

export function Sample({ headers, rows }: Preview): ReactNode {
  return (
    <div className="overflow-hidden rounded-lg border border-stone-200">
      <Table columns={headers}>
        {[...rows.entries()].map(([number, row]) => (
          <tr key={number}>
            {headers.map((header, index) => (
              <td key={header} title={row[index]} className="max-w-64 truncate">
                {row[index]}
              </td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
}
