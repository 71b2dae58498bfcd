import { findConversationOwner } from "@/db/chat/conversations";
import { saveStaffPhoto } from "@/db/chat/photos";
import { photoPath } from "@/lib/owner/console/links";
import { CONVERSATION_GONE } from "@/lib/owner/console/wording";
import { accountRoute } from "@/lib/server/console-access";
import { errorResponse, responseToError } from "@/lib/server/http/error-response";
import { readPhoto } from "@/lib/server/http/photos";
import { getRuntime } from "@/lib/server/runtime/runtime";

/** A photo that staff mean to send in `?conversation=`. */
export const POST = accountRoute("staff", async (request) => {
  const runtime = getRuntime();
  const visitorId = await findConversationOwner(
    runtime.db,
    new URL(request.url).searchParams.get("conversation") ?? "",
  );
  if (!visitorId) return errorResponse(404, "not_found", CONVERSATION_GONE);
  try {
    const id = await saveStaffPhoto(runtime.db, visitorId, await readPhoto(runtime, request), runtime.now());
    return Response.json({ url: photoPath(id) });
  } catch (error) {
    return responseToError(error);
  }
});
