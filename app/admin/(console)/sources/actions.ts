"use server";

import { z } from "zod";
import type { SourceConfig } from "@/lib/config/source-schema";
import { findSource } from "@/lib/importing/sources/runs";
import { startRun } from "@/lib/importing/sources/schedule";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import {
  addSource,
  changeSource,
  newSourceSchema,
  pauseSource,
  removeSource,
  sourceChangeSchema,
} from "@/lib/owner/console/sources";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { settle } from "../settings/_parts/settle";

const runSchema = z.object({
  mode: z.enum(["changes", "full", "test"]),
  mayDelist: z.coerce.number().int().min(0).default(0),
});

async function withSource(
  form: FormData,
  work: (name: string, source: SourceConfig) => Promise<ActionResult>,
): Promise<ActionResult> {
  const name = String(form.get("name"));
  const source = findSource(getRuntime(), name);
  return source ? work(name, source) : failed("这个来源已经被删除了，请刷新页面。");
}

export async function submitSource(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, newSourceSchema, async (fields) => {
    const result = await settle(account, addSource(getRuntime(), fields), "添加来源", fields.name);
    if (!result.ok) return result;
    await startRun(getRuntime(), fields.name, { mode: "test" });
    return succeeded("已添加，正在测试。结果在页面上方。");
  });
}

export async function saveSource(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withSource(form, (name, source) =>
    withFields(form, sourceChangeSchema, (fields) =>
      settle(account, changeSource(getRuntime(), source, fields), "修改来源", name),
    ),
  );
}

export async function runSource(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withSource(form, (name) =>
    withFields(form, runSchema, async (order) => {
      if (!(await startRun(getRuntime(), name, order))) return failed("上一次还没有结束，请稍等。");
      if (order.mayDelist) await audit(account, "同意批量下架", `${name}，最多 ${order.mayDelist} 件`);
      return succeeded(order.mode === "test" ? "开始测试，不会改动任何数据。" : "开始同步。");
    }),
  );
}

export async function toggleSource(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const paused = form.get("paused") === "true";
  return withSource(form, async (name) => {
    const result = await settle(
      account,
      pauseSource(getRuntime(), name, paused),
      paused ? "暂停来源" : "启用来源",
      name,
    );
    if (result.ok && !paused) await startRun(getRuntime(), name, { mode: "changes" });
    return result;
  });
}

export async function deleteSource(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withSource(form, async (name, source) =>
    settle(account, await removeSource(getRuntime(), name, source), "删除来源", name),
  );
}
