import type { z } from "zod";
import { applyBatch } from "@/lib/importing/sync/apply-batch";
import { type Batch, SYNC_SCHEMAS, type SyncKind } from "@/lib/importing/sync/schemas";
import { keyRoute } from "@/lib/server/http/api-key";
import { Refusal } from "@/lib/server/http/error-response";
import { readJson } from "@/lib/server/http/read-input";
import { shopOf } from "@/lib/shop/shop";

const MAX_BYTES = 5 * 1024 * 1024;
const REJECTIONS_NAMED = 10;

export const POST = keyRoute(async ({ runtime, request, params }) => {
  if (!Object.hasOwn(SYNC_SCHEMAS, params.kind ?? "")) {
    throw new Refusal("not_found", {
      message: `可以同步的数据有：${Object.keys(SYNC_SCHEMAS).join("、")}。`,
    });
  }
  const kind = params.kind as SyncKind;
  const schema: z.ZodType<Batch<SyncKind>> = SYNC_SCHEMAS[kind];
  const result = await applyBatch(shopOf(runtime), kind, await readJson(request, schema, MAX_BYTES));
  if (!("rejected" in result)) return Response.json(result);
  const causes = result.rejected
    .slice(0, REJECTIONS_NAMED)
    .map(({ row, reason }) => `upsert.${row - 1}：${reason}`);
  throw new Refusal("rejected_records", {
    message: [`有 ${result.rejected.length} 条记录有误，这一批都没有写入。`, ...causes].join("\n"),
  });
});
