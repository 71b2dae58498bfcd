"use server";
import { z } from "zod";
import { editHome } from "@/lib/config/edit-home";
import { type ActionResult, failed, succeeded, withFields } from "@/lib/owner/console/forms";
import { keepPoliciesInStep } from "@/lib/owner/console/settings/first-policies";
import { saveFields } from "@/lib/owner/console/settings/save-fields";
import { SECTIONS, type SectionId } from "@/lib/owner/console/settings/sections";
import { saveWechatQr } from "@/lib/owner/console/settings/wechat-qr";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { settle } from "./_parts/settle";

const sectionSchema = z.object({ section: z.enum(Object.keys(SECTIONS) as SectionId[]) });

export async function saveSection(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, sectionSchema, async ({ section }) => {
    const runtime = getRuntime();
    const saved = saveFields(runtime, SECTIONS[section].fields, form);
    if ("refusal" in saved) return failed(saved.refusal);
    if (saved.changed.length === 0) return succeeded("没有改动。");
    await audit(account, "修改设置", saved.changed.join("、"));
    return succeeded(`已保存。${section === "afterSales" ? await keepPoliciesInStep(runtime) : ""}`);
  });
}

export async function switchSkill(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ name: z.string().min(1), on: z.stringbool() }), async ({ name, on }) => {
    const runtime = getRuntime();
    const others = runtime.config.current().config.skills.disabled.filter((other) => other !== name);
    const refusal = editHome(runtime, {
      config: [{ path: ["skills", "disabled"], value: on ? others : [...others, name] }],
    });
    return settle(account, refusal, on ? "启用技能" : "停用技能", name);
  });
}

export async function changeWechatQr(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ picture: z.file().optional() }), async ({ picture }) => {
    const refusal = await saveWechatQr(getRuntime(), picture && Buffer.from(await picture.arrayBuffer()));
    return settle(account, refusal, picture ? "保存微信二维码" : "移除微信二维码");
  });
}
