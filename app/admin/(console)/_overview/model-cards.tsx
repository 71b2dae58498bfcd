import type { ReactNode } from "react";
import { Card, EmptyState } from "@/app/admin/_ui/page-parts";
import { listPath } from "@/lib/owner/console/links";
import { type Overview, TIMING_SAMPLE } from "@/lib/owner/console/overview";
import { NO_MODEL } from "@/lib/owner/console/read-filter";
import { formatCost, formatCount, formatDuration, NO_MODEL_LABEL } from "@/lib/owner/console/wording";
import { TextLink } from "../../_ui/button";
import { Table } from "../../_ui/table";
import { Chart } from "./chart";

export function SpeedCard({ timings, dates }: Overview): ReactNode {
  const seconds = (rank: "median" | "p90"): number[] => timings.map((timing) => timing[rank] / 1000);
  return (
    <Card
      title="回答速度"
      description={`从收到提问算起，取这段时间最近的 ${formatCount(TIMING_SAMPLE)} 次回复。`}
      actions={
        <span className="shrink-0">
          <TextLink href={listPath(dates)}>查看对话</TextLink>
        </span>
      }
    >
      <Chart
        unit="秒"
        labels={timings.map(({ label }) => label)}
        series={[
          { label: "一半的回复快于", series: seconds("median") },
          { label: "九成的回复快于", series: seconds("p90") },
        ]}
      />
      {timings.length > 0 && (
        <p className="mt-2 text-xs leading-5 text-stone-600">
          中位数：{timings.map(({ label, median }) => `${label} ${formatDuration(median)}`).join("，")}
        </p>
      )}
    </Card>
  );
}

export function UsageCard({ models, dates }: Overview): ReactNode {
  return (
    <Card
      title="模型用量和费用"
      description="每次回复的用量都记在最终作答的模型名下。费用按您填的单价估算，没填单价的计为 0。"
      flush
    >
      {models.length === 0 ? (
        <EmptyState title="这段时间还没有回复" />
      ) : (
        <Table columns={["模型", "费用", "回复数", "输入 tokens", "输出 tokens"]}>
          {models.map(({ model, replies, inputTokens, outputTokens, cost }) => (
            <tr key={model ?? NO_MODEL} className="whitespace-nowrap">
              <td>
                <TextLink href={listPath({ ...dates, model: model ?? NO_MODEL })}>
                  {model ?? NO_MODEL_LABEL}
                </TextLink>
              </td>
              <td>{formatCost(cost)}</td>
              <td>{formatCount(replies)}</td>
              <td>{formatCount(inputTokens)}</td>
              <td>{formatCount(outputTokens)}</td>
            </tr>
          ))}
        </Table>
      )}
    </Card>
  );
}
