import type { ReactNode } from "react";
import type { FitCard, FitVerdict } from "@/lib/protocol/parts";

const VERDICTS: Record<FitVerdict, { label: string; tone: string }> = {
  fits: { label: "适配", tone: "good" },
  conditional: { label: "有条件适配", tone: "warn" },
  no: { label: "不适配", tone: "bad" },
  unknown: { label: "适配未确认", tone: "plain" },
};

export function FitBadge({ verdict, device }: { verdict: FitVerdict; device?: string }): ReactNode {
  const { label, tone } = VERDICTS[verdict];
  return (
    <span className="dg-badge" data-tone={tone}>
      {label}
      {device && ` ${device}`}
    </span>
  );
}

export function FitView({ title, device, verdict, note }: FitCard): ReactNode {
  return (
    <div className="dg-card dg-fit">
      <div className="dg-card-head">
        <b>{title}</b>
        <FitBadge verdict={verdict} />
      </div>
      <dl className="dg-facts">
        <dt>机型</dt>
        <dd>{device}</dd>
        {(note || verdict === "unknown") && (
          <>
            <dt>说明</dt>
            <dd>{note || "店铺还没有这个组合的适配记录，下单前请向客服确认。"}</dd>
          </>
        )}
      </dl>
    </div>
  );
}
