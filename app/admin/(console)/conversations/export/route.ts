import { findConversationOwner } from "@/db/chat/conversations";
import { findConversations } from "@/db/console/find-conversations";
import { formatDate } from "@/lib/config/time-zone";
import { EXPORT_TYPES, exportTranscripts } from "@/lib/owner/console/export-transcripts";
import { filterOf, readListParams } from "@/lib/owner/console/read-filter";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { accountRoute, audit } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";

export const GET = accountRoute("staff", async (request, account) => {
  const shop = shopOf(getRuntime());
  const { timeZone } = shop.settings;
  const { format = "csv", conversation, ...given } = Object.fromEntries(new URL(request.url).searchParams);
  if (format !== "csv" && format !== "jsonl")
    return errorResponse(400, "invalid_format", "format 应为 csv 或 jsonl。");
  if (conversation !== undefined && !(await findConversationOwner(shop.db, conversation)))
    return errorResponse(404, "not_found", CONVERSATION_GONE);
  const hits = conversation
    ? [{ id: conversation }]
    : await findConversations(shop.db, filterOf(readListParams(given), timeZone));
  await audit(account, "导出对话", `${hits.length} 段，${format.toUpperCase()}`, conversation);
  return new Response(exportTranscripts(shop, hits, format), {
    headers: {
      "Content-Type": `${EXPORT_TYPES[format]}; charset=utf-8`,
      "Content-Disposition": `attachment; filename="conversations-${formatDate(shop.now(), timeZone)}.${format}"`,
    },
  });
});
