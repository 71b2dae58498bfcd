"use server";
import { z } from "zod";
import {
  type Answered,
  askInPlayground,
  type Checked,
  type Question,
  type Refused,
  runSavedCheck,
} from "@/lib/owner/evaluation/playground";
import { cleanText } from "@/lib/protocol/text";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

const questionSchema = z.object({
  model: z.string().nullable(),
  trialId: z
    .string()
    .regex(/^\d{1,10}\/[\w-]{36}$/)
    .optional(),
  text: z.string().transform(cleanText).pipe(z.string().min(1).max(2000)),
  sku: z.string().trim().max(200).optional(),
});

const UNREADABLE: Refused = { ok: false, message: "请输入 1 到 2000 个字的问题。" };

export async function tryQuestion(question: Question): Promise<Answered | Refused> {
  await requireAccount("owner");
  const { data } = questionSchema.safeParse(question);
  return data ? askInPlayground(getRuntime(), data) : UNREADABLE;
}

export async function tryCheck(question: Question): Promise<Checked | Refused> {
  await requireAccount("owner");
  // The check is found by its exact words, so they are not cleaned.
  const { data } = questionSchema.extend({ text: z.string() }).safeParse(question);
  return data ? runSavedCheck(getRuntime(), data) : UNREADABLE;
}
