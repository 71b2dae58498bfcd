"use server";
import { z } from "zod";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { removeDemo } from "@/lib/importing/demo/remove-demo";
import type { Patches } from "@/lib/importing/types";
import { type ActionResult, failed, succeeded } from "@/lib/owner/console/forms";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";

const fitSchema = z.object({
  sku: z.string(),
  device: z.string(),
  verdict: z.enum(["fits", "conditional", "no"]),
  note: z.string().nullable(),
});

export async function removeDemoData(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  const keepDevices = form.has("keepDevices");
  await removeDemo(getRuntime(), { keepDevices, keep: form.getAll("keep").map(String) });
  await audit(account, "移除演示数据", keepDevices ? "保留了机型列表" : "");
  return succeeded("演示数据已移除。");
}

async function saveChosen<K extends "fit" | "products">(
  kind: K,
  patches: Patches[K][],
  action: string,
): Promise<ActionResult> {
  const account = await requireAccount("owner");
  if (patches.length === 0) return failed("请至少勾选一项。");
  const numbered = patches.map((patch, index) => ({ row: index + 1, patch }));
  const { accepted } = await applyPatches(shopOf(getRuntime()), kind, numbered);
  if (!accepted) return failed("有的商品或机型已经不存在，请刷新页面后重试。");
  await audit(account, action, `${patches.length} 条`);
  return succeeded(`已${action}，共 ${patches.length} 条。`);
}

export async function approveFit(form: FormData): Promise<ActionResult> {
  await requireAccount("owner");
  const patches = form.getAll("chosen").map((text) => fitSchema.parse(JSON.parse(String(text))));
  return saveChosen("fit", patches, "采用适配建议");
}

export async function markUniversal(form: FormData): Promise<ActionResult> {
  await requireAccount("owner");
  const patches = form.getAll("chosen").map((sku) => ({ sku: String(sku), universal: true }));
  return saveChosen("products", patches, "标记通用商品");
}
