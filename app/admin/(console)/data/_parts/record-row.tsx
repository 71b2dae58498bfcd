import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/app/admin/_ui/page-parts";
import { editPath } from "@/lib/owner/console/records/links";
import type { Summary } from "@/lib/owner/console/records/summaries";
import type { Draft, RecordKey, RecordKind } from "@/lib/owner/console/records/types";
import { ActionForm } from "../../../_ui/action-form";
import { Button } from "../../../_ui/button";
import { TextField } from "../../../_ui/fields";
import { updateRecord } from "../actions";

interface RecordRowProps {
  kind: RecordKind;
  recordKey: RecordKey;
  summary: Summary;
  /** The cells that can be edited in place. */
  shown?: Draft;
}

export function RecordRow({ kind, recordKey, summary, shown }: RecordRowProps): ReactNode {
  return (
    <li className="flex flex-col lg:flex-row lg:items-center">
      <Link
        href={editPath(kind, recordKey)}
        prefetch={false}
        className="group flex min-w-0 flex-1 items-center gap-2 px-4 py-3"
      >
        <span className="min-w-0 flex-1 space-y-0.5">
          <span className="flex flex-wrap items-center gap-1.5">
            <span className="min-w-0 font-medium wrap-anywhere group-hover:text-accent">{summary.title}</span>
            {summary.badges?.map(
              (badge) =>
                badge && (
                  <Badge key={badge.text} tone={badge.tone}>
                    {badge.text}
                  </Badge>
                ),
            )}
          </span>
          <span className="line-clamp-2 text-stone-500 wrap-anywhere">
            {summary.details.filter(Boolean).join(" · ")}
          </span>
        </span>
        <ChevronRight aria-hidden className="size-4 shrink-0 text-stone-400" />
      </Link>
      {shown && (
        <ActionForm
          action={updateRecord}
          values={{ kind, key: JSON.stringify(recordKey), shown: JSON.stringify(shown) }}
          className="flex flex-wrap items-center gap-2 px-4 pb-3 lg:w-96 lg:pt-3 lg:pl-0"
        >
          {Object.entries(shown).map(([header, text]) => (
            <TextField
              key={header + text}
              label={header}
              name={header}
              defaultValue={text}
              inputMode="decimal"
              autoComplete="off"
              placeholder={header === "库存" ? "不限" : undefined}
              className="flex flex-1 items-center gap-1.5 [&>label]:mb-0 [&>label]:shrink-0 [&>label]:font-normal"
            />
          ))}
          <Button>保存</Button>
        </ActionForm>
      )}
    </li>
  );
}
