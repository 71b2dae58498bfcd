"use server";
import { z } from "zod";
import { findOpenGap, type GapRow, resolveGapGroup } from "@/db/console/gap-groups";
import { deleteSavedCheck, listSavedChecks, nameOfCheck } from "@/db/console/saved-checks";
import { askAgain, LONGEST_ANSWER, saveAnswer } from "@/lib/owner/console/answers";
import { addAlias, addSynonym, fillFit } from "@/lib/owner/console/fixes";
import { type ActionResult, failed, jsonField, succeeded, withFields } from "@/lib/owner/console/forms";
import { maskText } from "@/lib/owner/console/masking";
import { VERDICT_LABELS } from "@/lib/owner/console/wording";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { type Shop, shopOf } from "@/lib/shop/shop";

const required = (label: string, max: number) =>
  z.string().trim().min(1, `请填写${label}`).max(max, `${label}最多 ${max} 个字`);

/** Runs a fix on the open gap that the form's `gap` names, and logs it if it worked. */
async function fixGap<Schema extends z.ZodType>(
  form: FormData,
  schema: Schema,
  fix: (shop: Shop, gap: GapRow, fields: z.output<Schema>) => Promise<ActionResult>,
  describe: (fields: z.output<Schema>) => string,
): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, schema, async (fields) => {
    const shop = shopOf(getRuntime());
    const gap = await findOpenGap(shop.db, Number(form.get("gap")));
    if (!gap) return failed("这一条已经有人处理过了，请刷新页面。");
    const result = await fix(shop, gap, fields);
    const subject = maskText([gap.sku, gap.device, gap.query].filter(Boolean).join(" / "));
    if (result.ok) await audit(account, describe(fields), subject, gap.conversationId);
    return result;
  });
}

export async function answerFit(form: FormData): Promise<ActionResult> {
  const schema = z.object({
    verdict: z.enum(["fits", "conditional", "no"]),
    note: z.string().trim().max(200, "说明最多 200 个字"),
  });
  return fixGap(form, schema, fillFit, ({ verdict }) => `填写适配：${VERDICT_LABELS[verdict]}`);
}

export async function answerWithSynonym(form: FormData): Promise<ActionResult> {
  const schema = z.object({ word: required("顾客的说法", 40), meaning: required("店里的叫法", 40) });
  return fixGap(form, schema, addSynonym, ({ meaning }) => `添加同义词：${meaning}`);
}

export async function answerWithAlias(form: FormData): Promise<ActionResult> {
  const schema = z.object({ device: required("机型", 100) });
  return fixGap(form, schema, addAlias, ({ device }) => `添加机型别名：${device}`);
}

export async function dismissGap(form: FormData): Promise<ActionResult> {
  const dismiss = async (shop: Shop, gap: GapRow): Promise<ActionResult> => {
    await resolveGapGroup(shop.db, gap, shop.now());
    return succeeded("已忽略。再有顾客问起时，它会重新出现。");
  };
  return fixGap(form, z.unknown(), dismiss, () => "忽略改进项");
}

const names = z.array(z.string());
const answerSchema = z.object({
  question: required("问题", 200),
  answer: required("正确答案", LONGEST_ANSWER),
  scope: z.enum(["shop", "product", "category"]).default("shop"),
  sku: z.string().optional(),
  replaces: jsonField(z.object({ title: z.string(), skus: names, categories: names }).optional()).optional(),
});

/** `title` is that of the entry which now holds the answer. */
export async function writeAnswer(form: FormData): Promise<ActionResult & { title?: string }> {
  const account = await requireAccount("staff");
  return withFields(form, answerSchema, async (written) => {
    const title = await saveAnswer(shopOf(getRuntime()), written);
    if (!title) return failed("要替换的知识或选定的商品已经不在了，请刷新页面。");
    await audit(account, written.replaces ? "替换答案" : "写下正确答案", maskText(title));
    return { ...succeeded("已保存，这个问题也加入了检查清单。"), title };
  });
}

export async function retryQuestion(asked: Parameters<typeof askAgain>[1]): ReturnType<typeof askAgain> {
  await requireAccount("staff");
  const schema = z.object({ question: required("问题", 200), sku: z.string().optional(), title: z.string() });
  return askAgain(getRuntime(), schema.parse(asked));
}

export async function removeCheck(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("staff");
  return withFields(form, z.object({ question: z.string() }), async ({ question }) => {
    const { db } = getRuntime();
    for (const check of await listSavedChecks(db))
      if (nameOfCheck(check) === question) await deleteSavedCheck(db, check);
    await audit(account, "移除检查", maskText(question));
    return succeeded("已从检查清单移除，写下的答案还在。");
  });
}
