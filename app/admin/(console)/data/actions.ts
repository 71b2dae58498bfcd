"use server";
import { z } from "zod";
import type { Account } from "@/db/schema/chat/records";
import { type ActionResult, jsonField, withFields } from "@/lib/owner/console/forms";
import { keyOf } from "@/lib/owner/console/records/columns";
import { addRecord, editRecord, removeRecord } from "@/lib/owner/console/records/edit-records";
import { RECORD_KINDS, type RecordResult } from "@/lib/owner/console/records/types";
import { audit, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";

const texts = jsonField(z.record(z.string(), z.string()));

const kind = z.enum(RECORD_KINDS);

async function logged(account: Account, pending: Promise<RecordResult>): Promise<RecordResult> {
  const { change, ...result } = await pending;
  if (change) await audit(account, change.action, change.detail);
  return result;
}

export async function createRecord(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ kind }), ({ kind }) =>
    logged(account, addRecord(shopOf(getRuntime()), kind, form)),
  );
}

export async function updateRecord(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ kind, key: texts, shown: texts }), ({ kind, key, shown }) =>
    logged(account, editRecord(shopOf(getRuntime()), { kind, key: keyOf(kind, key), shown }, form)),
  );
}

export async function deleteRecord(form: FormData): Promise<ActionResult> {
  const account = await requireAccount("owner");
  return withFields(form, z.object({ kind, key: texts }), ({ kind, key }) =>
    logged(account, removeRecord(shopOf(getRuntime()), kind, keyOf(kind, key))),
  );
}
