import type { ReactNode } from "react";
import { Notice } from "@/app/admin/_ui/page-parts";
import { describeRun } from "@/lib/importing/sources/report";
import type { Run } from "@/lib/importing/sources/types";
import { Changes, Lines, Sample } from "../import/_parts/preview";

export function RunDetails({ run }: { run: Run }): ReactNode {
  const { parts = [], problems = [], warnings = [], delisting } = run.report ?? {};
  const lines = describeRun(run);
  return (
    <div className="space-y-2">
      {lines[0] && (
        <Notice tone={run.outcome === "failed" ? "bad" : delisting ? "warning" : "neutral"}>
          <Lines lines={lines} />
          {delisting && <p>{`比如：${delisting.titles.join("、")}`}</p>}
        </Notice>
      )}
      {(problems[0] || warnings[0]) && (
        <Notice tone="warning">
          <Lines lines={[...problems, ...warnings]} />
        </Notice>
      )}
      {parts.map(
        ({ kind, preview }) =>
          preview && (
            <div key={kind} className="space-y-2 empty:hidden">
              {preview.rows[0] && <Sample {...preview} />}
              {preview.rows[0] && preview.attributes[0] && (
                <p>{`公开的商品属性：${preview.attributes.join("、")}`}</p>
              )}
              {preview.changes[0] && (
                <Changes
                  changes={preview.changes}
                  done={run.mode !== "test" && !(delisting && kind === "products")}
                />
              )}
            </div>
          ),
      )}
    </div>
  );
}
