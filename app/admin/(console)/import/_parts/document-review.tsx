import { type ReactNode, useState } from "react";
import type { Job, JobReport } from "@/lib/importing/console/job";
import { Button } from "../../../_ui/button";
import { TextArea, TextField } from "../../../_ui/fields";

interface DocumentReviewProps {
  job: Job;
  report: JobReport;
  rerun(changes: Partial<Job>): void;
}

const listIn = (text: string): string[] => text.split(/[|\n]/).flatMap((line) => line.trim() || []);

/** A document's passages before they go live, with its title and what it is for. */
export function DocumentReview({ job, report, rerun }: DocumentReviewProps): ReactNode {
  const { title: own = "", format, passages = [] } = report.document ?? {};
  const shown = {
    title: own,
    skus: job.document?.skus?.join("\n") ?? "",
    categories: job.document?.categories?.join("\n") ?? "",
  };
  const [typed, setTyped] = useState(shown);
  const document = {
    title: typed.title.trim(),
    skus: listIn(typed.skus),
    categories: listIn(typed.categories),
  };
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    onChange: ({ target }: { target: { value: string } }) => setTyped({ ...typed, [name]: target.value }),
  });
  // Another title or scope may be another entry's, so the owner first sees whether this would replace one.
  const isChecked = report.outcome === "accepted" && JSON.stringify(typed) === JSON.stringify(shown);
  return (
    <>
      <h3 className="font-semibold">{`预览（${format}）：分成 ${passages.length} 段，顾客问到时会给出其中一段`}</h3>
      <ol
        aria-label="段落"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard
        tabIndex={0}
        className="max-h-96 divide-y divide-stone-100 overflow-y-auto rounded-lg border border-stone-200"
      >
        {[...passages.entries()].map(([number, { section, text }]) => (
          <li key={number} className="space-y-1 p-3 wrap-anywhere">
            {section && <p className="font-medium">{section}</p>}
            <p className="whitespace-pre-wrap text-stone-600">{text}</p>
          </li>
        ))}
      </ol>
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField
          label="标题"
          hint="顾客会看到，作为回答的来源"
          className="col-span-full"
          maxLength={200}
          {...bind("title")}
        />
        <TextArea label="只适用于这些商品" hint="填商品编码，一行一个" rows={2} {...bind("skus")} />
        <TextArea
          label="只适用于这些分类"
          hint="一行一个。两项都不填，就适用于全店"
          rows={2}
          {...bind("categories")}
        />
      </div>
      <Button variant="primary" onClick={() => rerun({ document, dryRun: !isChecked })}>
        {!isChecked ? "检查标题和范围" : report.created ? "确认导入" : "替换原有的同名知识"}
      </Button>
    </>
  );
}
