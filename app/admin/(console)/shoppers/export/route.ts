import { findConversationOwner } from "@/db/chat/conversations";
import { readShopperData } from "@/db/chat/shopper-data";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { accountRoute, audit } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";

export const GET = accountRoute("owner", async (request, account) => {
  const { db } = getRuntime();
  const conversation = new URL(request.url).searchParams.get("conversation") ?? "";
  const visitorId = await findConversationOwner(db, conversation);
  if (!visitorId) return errorResponse(404, "not_found", CONVERSATION_GONE);
  await audit(account, "导出顾客数据", "含个人信息", conversation);
  return new Response(JSON.stringify(await readShopperData(db, visitorId), null, 2), {
    headers: {
      "Content-Type": "application/json; charset=utf-8",
      "Content-Disposition": 'attachment; filename="shopper-data.json"',
    },
  });
});
