import type { ReactNode } from "react";
import { Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import type { Job, JobReport } from "@/lib/importing/console/job";
import {
  describeCounts,
  describeExposure,
  describeRejection,
  describeWarning,
} from "@/lib/importing/problems";
import { IGNORED, type Mapping } from "@/lib/importing/types";
import { Button } from "../../../_ui/button";
import { Checkbox } from "../../../_ui/fields";
import { DocumentReview } from "./document-review";
import { ColumnChoices, MappingStep } from "./mapping-step";
import { Changes, Lines, Sample } from "./preview";

interface ReviewProps {
  job: Job;
  report: JobReport;
  targets: string[];
  rerun(changes: Partial<Job>): void;
}

/** What a trial run found, and the button that makes it real. */
export function Review({ job, report, targets, rerun }: ReviewProps): ReactNode {
  const { outcome, document, layout, preview, rejected, rejectedRows, warnings } = report;
  const choices = {
    columns: layout?.columns ?? [],
    targets,
    onChange: (mapping: Mapping) => rerun({ mapping }),
  };
  if (outcome === "needs-mapping") {
    return (
      <>
        <Notice tone="accent">{rejected[0]?.reason}导入后会记住，下次不用再选。</Notice>
        <MappingStep key={JSON.stringify(choices.columns)} {...choices} />
      </>
    );
  }
  const unused = choices.columns.filter(({ target }) => target === IGNORED).map(({ header }) => header);
  const records = report.created + report.updated + report.unchanged;
  return (
    <>
      {rejected.length > 0 && (
        <Notice tone="bad">
          <p className="font-medium">
            {preview
              ? `有 ${rejectedRows} 行无法导入。请改好后重新选择文件，或跳过它们。`
              : document
                ? "请先改正："
                : "这个文件无法导入。"}
          </p>
          <Lines lines={rejected.map(describeRejection)} />
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warning">
          <p className="font-medium">请留意</p>
          <Lines lines={warnings.map(describeWarning)} />
        </Notice>
      )}
      {document && <DocumentReview key={JSON.stringify(job)} {...{ job, report, rerun }} />}
      {preview && records > 0 && (
        <>
          <h3 className="font-semibold">{`预览（${layout?.name}）：将${describeCounts(report)}`}</h3>
          <Sample {...preview} />
          {preview.changes.length > 0 && <Changes changes={preview.changes} />}
          <div className="space-y-1 leading-6 wrap-break-word text-stone-700">
            {describeExposure(job.kind, report).map((line) => (
              <p key={line}>{line}</p>
            ))}
            {unused.length > 0 && <Disclosure summary="不导入的列">{unused.join("、")}</Disclosure>}
          </div>
        </>
      )}
      {/* Each choice is previewed at once, so that what is confirmed is what is on the screen. */}
      {layout?.mappable && (
        <Disclosure summary="调整列的对应关系">
          <ColumnChoices {...choices} />
        </Disclosure>
      )}
      {Boolean(job.replaceAttributes || preview?.otherAttributes.length) && (
        <Checkbox
          label="去掉这些商品原有的、文件里没有的属性"
          checked={Boolean(job.replaceAttributes)}
          onChange={({ target }) => rerun({ replaceAttributes: target.checked })}
        />
      )}
      {records > 0 && job.kind === "products" && (
        <Checkbox
          label="这是我的全部商品：不在文件里的商品都下架"
          checked={job.wholeCatalog}
          onChange={({ target }) => rerun({ wholeCatalog: target.checked })}
        />
      )}
      {records > 0 && !document && (
        <Button variant="primary" onClick={() => rerun({ dryRun: false, skipInvalid: rejectedRows > 0 })}>
          {rejectedRows > 0 ? `跳过这 ${rejectedRows} 行，导入其余的` : "确认导入"}
        </Button>
      )}
    </>
  );
}
