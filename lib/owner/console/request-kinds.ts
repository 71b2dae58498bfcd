// The owner's own kinds of request, as the console's form gives them.
import { z } from "zod";
import type { OwnFieldType, OwnRequestKind } from "@/db/schema/shop/records";
import { deleteRequestKind, listRequestKinds, saveRequestKind } from "@/db/shop/request-kinds";
import type { OrderState } from "@/lib/protocol/parts";
import { cleanText } from "@/lib/protocol/text";
import { ORDER_STATUS } from "@/lib/shop/orders/states";
import { BUILT_IN_REQUESTS } from "@/lib/shop/requests/kinds";
import type { Shop } from "@/lib/shop/shop";
import { type ActionResult, failed, succeeded } from "./forms";

/** Each kind is told to the model on every turn. */
const MOST_KINDS = 12;

export const FIELD_TYPES: Record<OwnFieldType, string> = {
  text: "一行文字",
  textarea: "多行文字",
  select: "单选",
  date: "日期",
  tel: "电话",
  address: "地址",
  email: "邮箱",
};

const words = (label: string, most: number) =>
  z.string().overwrite(cleanText).max(most, `「${label}」最多 ${most} 个字。`);
const TAKEN = Object.entries(BUILT_IN_REQUESTS).flatMap(([kind, { title }]) => [kind, title]);
/** The names under which other fields' values are kept. */
const RESERVED = /^(?:items?|photos|phone|email|address|title|taxNo|recipient|__proto__|商品)$/;

const fieldSchema = z
  .object({
    label: words("栏目名称", 12)
      .min(1, "有一个栏目还没有名称。")
      .refine((label) => !RESERVED.test(label), {
        error: ({ input }) => `栏目不能叫“${input}”，请换个名称。`,
      }),
    type: z.enum(Object.keys(FIELD_TYPES) as OwnFieldType[]),
    required: z.boolean(),
    options: z.array(words("选项", 30)).max(20, "一个栏目最多 20 个选项。").optional(),
  })
  .refine(
    ({ type, options }) => type !== "select" || options?.[1],
    "单选的栏目至少要有两个选项，用顿号或逗号分开。",
  );

const kindSchema = z.object({
  name: words("名称", 12)
    .min(2, "请填写名称，至少两个字。")
    .refine((name) => !TAKEN.includes(name), "这是内置申请的名称，请换一个。"),
  occasion: words("什么时候用", 100).min(1, "请填写什么时候用它。"),
  examples: z.array(words("顾客会怎么说", 40)).max(30, "例句最多 30 条。"),
  fields: z
    .array(fieldSchema)
    .max(8, "最多 8 个栏目。")
    .refine(
      (fields) => new Set(fields.map(({ label }) => label)).size === fields.length,
      "有两个栏目的名称相同。",
    ),
  states: z.array(z.enum(Object.keys(ORDER_STATUS) as OrderState[])).min(1, "请至少选一种订单状态。"),
  byItem: z.boolean(),
  once: z.boolean(),
  photos: z.enum(["optional", "required"]).nullable(),
  terms: words("给顾客的说明", 300),
});

const listIn = (text: string, separator: RegExp): string[] => [
  ...new Set(
    text
      .split(separator)
      .map((each) => each.trim())
      .filter(Boolean),
  ),
];

function readKind(form: FormData): unknown {
  const text = (name: string): string => `${form.get(name) ?? ""}`;
  const [labels = [], types = [], required = [], options = []] = ["label", "type", "required", "options"].map(
    (name) => form.getAll(name).map(String),
  );
  return {
    ...{
      name: text("name"),
      occasion: text("occasion"),
      terms: text("terms"),
      photos: text("photos") || null,
    },
    examples: listIn(text("examples"), /\n/),
    fields: labels
      .map((label, at) => ({
        label,
        type: types[at],
        required: required[at] === "yes",
        options: types[at] === "select" ? listIn(options[at] ?? "", /[、,，|｜;；/]/) : undefined,
      }))
      .filter(({ label, options }) => label.trim() || options?.[0]),
    states: form.getAll("states"),
    byItem: form.has("byItem"),
    once: form.has("once"),
  };
}

/** Adds a kind, or replaces the one called `former`. Requests that were made under it keep their own copy. */
export function storeRequestKind(
  { db }: Shop,
  kind: Omit<OwnRequestKind, "demo">,
  former = "",
): Promise<ActionResult> {
  return db.writeShop(async (tx) => {
    const others = (await listRequestKinds(tx)).filter(({ name }) => name !== former);
    if (others.some(({ name }) => name === kind.name)) return failed(`已经有一种申请叫“${kind.name}”了。`);
    if (others.length >= MOST_KINDS) return failed(`最多可以有 ${MOST_KINDS} 种自定义申请。`);
    if (former !== kind.name) await deleteRequestKind(tx, former);
    await saveRequestKind(tx, { ...kind, demo: false });
    return succeeded(`已保存“${kind.name}”，顾客现在就能申请。`);
  });
}

export async function saveRequestKindForm(shop: Shop, form: FormData): Promise<ActionResult> {
  const parsed = kindSchema.safeParse(readKind(form), {
    error: () => "提交的内容不完整，请刷新页面后重试。",
  });
  if (!parsed.success) return failed(parsed.error.issues[0]?.message ?? "");
  return storeRequestKind(shop, parsed.data, `${form.get("former") ?? ""}`);
}
