"use client";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { type ReactNode, useRef, useState } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { TextField } from "@/app/admin/_ui/fields";
import type { PullProgress } from "@/lib/models/ollama/api";
import type { ActionResult } from "@/lib/owner/console/forms";
import type { PullEvent } from "./pull/route";

const INTERRUPTED = { ok: false, message: "下载中断了。再点一次“下载”，会接着已下载的部分继续。" };

const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

async function pull(
  model: string,
  signal: AbortSignal,
  onProgress: (step: PullProgress) => void,
): Promise<ActionResult> {
  const response = await fetch("/admin/settings/models/pull", {
    method: "POST",
    body: JSON.stringify({ model }),
    signal,
  });
  if (!response.ok || !response.body) return { ok: false, message: (await response.json()).error.message };
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  let result: ActionResult = INTERRUPTED;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const event: PullEvent = JSON.parse(read.value.data);
    if ("error" in event) return { ok: false, message: event.error };
    if (event.status === "success") result = { ok: true, message: `${model} 下载好了。` };
    onProgress(event);
  }
  return result;
}

export function PullForm({ suggested }: { suggested: string }): ReactNode {
  const [progress, setProgress] = useState<PullProgress>();
  const download = useRef<AbortController>(undefined);

  async function start(form: FormData): Promise<ActionResult> {
    download.current = new AbortController();
    const result = await pull(`${form.get("model")}`.trim(), download.current.signal, setProgress).catch(
      () => INTERRUPTED,
    );
    setProgress(undefined);
    return result;
  }

  return (
    <div className="space-y-3">
      <ActionForm action={start}>
        <TextField
          label="下载新模型"
          name="model"
          defaultValue={suggested}
          hint="模型通常有几 GB，下载时请不要关闭本页。"
          autoCapitalize="none"
          required
        />
        <Button>下载</Button>
      </ActionForm>
      {progress && (
        <div className="flex items-center gap-3">
          <progress
            aria-label="下载进度"
            value={progress.completedBytes}
            max={progress.totalBytes || 1}
            className="min-w-0 flex-1 accent-accent"
          />
          <span className="text-stone-600 tabular-nums">
            {megabytes(progress.completedBytes)} / {megabytes(progress.totalBytes)} MB
          </span>
          <Button type="button" onClick={() => download.current?.abort()}>
            停止
          </Button>
        </div>
      )}
    </div>
  );
}
