"use client";
import { ListChecks } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Badge, Card, Disclosure, EmptyState, Notice } from "@/app/admin/_ui/page-parts";
import type { Checked } from "@/lib/owner/evaluation/playground";
import { ActionForm } from "../../_ui/action-form";
import { Button } from "../../_ui/button";
import { removeCheck } from "../fixes/actions";
import { tryCheck } from "./actions";
import { TracedReply } from "./traced-reply";
import { unreachable } from "./unreachable";

function CheckRow({
  question,
  run,
  running,
}: {
  question: string;
  run?: Checked;
  running: boolean;
}): ReactNode {
  return (
    <li className="space-y-1 px-4 py-3">
      <div className="flex items-center justify-between gap-2">
        <p className="min-w-0">
          <span className="mr-2 font-medium">{question}</span>
          {running && <Badge>正在运行…</Badge>}
          {run && (
            <Badge tone={run.failures[0] ? "bad" : "good"}>{run.failures[0] ? "未通过" : "通过"}</Badge>
          )}
        </p>
        <ActionForm
          action={removeCheck}
          values={{ question }}
          confirm="移除这条检查？对应的政策会保留。"
          className=""
        >
          <Button variant="quiet">移除</Button>
        </ActionForm>
      </div>
      {run?.failures[0] && <p className="text-red-700">{run.failures.join("；")}</p>}
      {run && (
        <Disclosure summary="查看回答">
          <div className="rounded-xl bg-stone-100 p-3">
            <TracedReply result={run.result} />
          </div>
        </Disclosure>
      )}
    </li>
  );
}

/** Runs the checks one request at a time, so that each result shows as it comes and no proxy times out. */
export function CheckRuns({ model, checks }: { model: string | null; checks: string[] }): ReactNode {
  const [runs, setRuns] = useState(new Map<string, Checked>());
  const [running, setRunning] = useState<string>();
  const [error, setError] = useState("");
  const batch = useRef<AbortController>(null);
  useEffect(() => () => batch.current?.abort(), []);

  async function runAll(): Promise<void> {
    batch.current = new AbortController();
    const { signal } = batch.current;
    setRuns(new Map());
    setError("");
    for (const text of checks) {
      setRunning(text);
      const run = await tryCheck({ model, text }).catch(unreachable);
      if (signal.aborted) return;
      if (!run.ok) {
        setError(run.message);
        break;
      }
      setRuns((earlier) => new Map(earlier).set(text, run));
    }
    setRunning(undefined);
  }

  function stop(): void {
    batch.current?.abort();
    setRunning(undefined);
  }

  const done = checks.flatMap((question) => runs.get(question) ?? []);
  const passed = done.filter(({ failures }) => failures.length === 0).length;
  const description = done[0] ? (
    <span role="status">{`已运行 ${done.length}/${checks.length} 条，通过 ${passed} 条。`}</span>
  ) : (
    "您纠正过的问题。回答引用了您写下的答案，就算通过。"
  );
  const button = checks[0] && (
    <Button type="button" onClick={running ? stop : runAll}>
      {running ? "停止" : "全部运行"}
    </Button>
  );
  return (
    <Card title="检查清单" description={description} actions={button} flush>
      {error && (
        <div className="px-4 pt-3">
          <Notice tone="bad">{error}</Notice>
        </div>
      )}
      {checks.length === 0 && (
        <EmptyState icon={ListChecks} title="还没有可以运行的检查">
          在对话记录里点“写下正确答案”。以后换模型或改资料，就能在这里一次检查完。
        </EmptyState>
      )}
      <ul className="divide-y divide-stone-100">
        {checks.map((question) => (
          <CheckRow
            key={question}
            question={question}
            run={runs.get(question)}
            running={running === question}
          />
        ))}
      </ul>
    </Card>
  );
}
