import { listVisitorConversations } from "@/db/chat/conversations";
import { postChat } from "@/lib/server/http/busiest-routes";
import { preflight, visitorRoute } from "@/lib/server/http/route";

export const POST = postChat;

export const GET = visitorRoute(async ({ runtime, visitor }) =>
  Response.json({ conversations: await listVisitorConversations(runtime.db, visitor.id) }),
);

export const OPTIONS = preflight;
