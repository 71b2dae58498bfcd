import { Readable } from "node:stream";
import { csvFile } from "@/lib/importing/csv-output";
import { exportCsv } from "@/lib/importing/export-csv";
import { nativeHeaders } from "@/lib/importing/records/write-rows";
import { KIND_NAMES, KINDS } from "@/lib/importing/types";
import { accountRoute, audit } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";

export const GET = accountRoute("owner", async (request, account) => {
  const query = new URL(request.url).searchParams;
  const kind = KINDS.find((kind) => kind === query.get("kind"));
  if (!kind) return errorResponse(400, "invalid_request", `kind 应为 ${KINDS.join("、")} 之一。`);
  const name = encodeURIComponent(`${KIND_NAMES[kind]}${query.has("template") ? "模板" : ""}.csv`);
  const headers = {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${kind}.csv"; filename*=UTF-8''${name}`,
  };
  if (query.has("template")) return new Response(csvFile([nativeHeaders(kind, [])]), { headers });
  await audit(account, `导出${KIND_NAMES[kind]}`);
  const csv = Readable.from(exportCsv(shopOf(getRuntime()), kind), { objectMode: false });
  return new Response(Readable.toWeb(csv) as ReadableStream, { headers });
});
