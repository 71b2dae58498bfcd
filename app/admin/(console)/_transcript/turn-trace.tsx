import type { ReactNode } from "react";
import { Badge, Disclosure } from "@/app/admin/_ui/page-parts";
import type { TurnFigures } from "@/db/console/conversation-details";
import type { Timings } from "@/db/console/figures";
import {
  formatCost,
  formatCount,
  formatDuration,
  NO_MODEL_LABEL,
  TIMING_LABELS,
} from "@/lib/owner/console/wording";
import type { TraceEvent } from "@/lib/protocol/trace";
import { describeEvent } from "./describe-event";

function Step({ event }: { event: TraceEvent }): ReactNode {
  const { title, aside, trouble, details } = describeEvent(event);
  const summary = (
    <span className="flex min-w-0 gap-2 py-1">
      <span className="w-11 shrink-0 text-stone-500 tabular-nums">{(event.at / 1000).toFixed(2)}s</span>
      <span>
        <span className={`mr-2 font-medium ${trouble ? "text-red-700" : ""}`}>{title}</span>
        <span className="text-stone-500">{aside}</span>
      </span>
    </span>
  );
  return (
    <li>
      <Disclosure summary={summary} open={trouble}>
        <dl className="mb-2 ml-2 space-y-1 border-l border-stone-200 pl-3">
          {Object.entries(details).map(([label, text]) => (
            <div key={label}>
              <dt className="text-stone-500">{label}</dt>
              <dd className="rounded-md bg-stone-50 p-2 leading-5 whitespace-pre-wrap">{text}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </li>
  );
}

type Figures = Timings & Pick<TurnFigures, "model" | "inputTokens" | "outputTokens" | "cost">;

/** How one reply came about: its model, cost and timings, then each step in order. */
export function TurnTrace({ turn, trace }: { turn: Figures; trace: TraceEvent[] }): ReactNode {
  const timings = Object.entries(TIMING_LABELS).map(([name, label]) => ({
    label,
    ms: turn[name as keyof Timings],
  }));
  const steps = trace.toSorted((a, b) => a.at - b.at).map((event, key) => ({ event, key }));
  return (
    <div className="space-y-2 text-xs">
      <p className="flex flex-wrap items-center gap-2 text-stone-600">
        <Badge tone={turn.model ? "accent" : "neutral"}>{turn.model ?? NO_MODEL_LABEL}</Badge>
        {turn.inputTokens + turn.outputTokens > 0 &&
          `输入 ${formatCount(turn.inputTokens)} · 输出 ${formatCount(turn.outputTokens)} tokens · ${formatCost(turn.cost)}`}
      </p>
      <dl className="grid grid-cols-4 gap-1 rounded-lg bg-stone-50 p-2 text-center">
        {timings.map(({ label, ms }) => (
          <div key={label}>
            <dt className="text-stone-500">{label}</dt>
            <dd className="mt-0.5 font-medium tabular-nums">{ms === null ? "—" : formatDuration(ms)}</dd>
          </div>
        ))}
      </dl>
      <ol>
        {steps.map(({ event, key }) => (
          <Step key={key} event={event} />
        ))}
      </ol>
    </div>
  );
}
