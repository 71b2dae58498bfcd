"use client";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../../_ui/button";
import { TextField } from "../../../_ui/fields";

/** Rows of inputs that can be added and removed. Every row's inputs are named by `headers`. */
export function RepeatingRows(props: { headers: string[]; rows: string[][]; add: string }): ReactNode {
  const { headers } = props;
  const wraps = headers.length > 2;
  const [rows, setRows] = useState(props.rows.map((texts, id) => ({ id, texts })));
  const add = () => setRows([...rows, { id: (rows.at(-1)?.id ?? 0) + 1, texts: [] }]);
  return (
    <div className="space-y-3">
      {rows.map(({ id, texts }, place) => (
        <div key={id} className={`flex items-end gap-1 ${wraps ? "border-b border-stone-200 pb-3" : ""}`}>
          <div className="grid flex-1 grid-cols-2 gap-2 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
            {headers.map((header, at) => (
              <TextField
                key={header}
                label={header}
                hideLabel={place > 0 && !wraps}
                name={header}
                defaultValue={texts[at]}
              />
            ))}
          </div>
          <Button
            type="button"
            variant="quiet"
            aria-label={`去掉第 ${place + 1} 行`}
            onClick={() => setRows(rows.filter((row) => row.id !== id))}
          >
            <X aria-hidden className="size-4" />
          </Button>
        </div>
      ))}
      <Button type="button" onClick={add}>
        <Plus aria-hidden className="size-4" />
        {props.add}
      </Button>
    </div>
  );
}
