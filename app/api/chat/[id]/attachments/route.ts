import { findConversationOwner } from "@/db/chat/conversations";
import { saveShopperPhoto } from "@/db/chat/photos";
import { DAY_MS } from "@/lib/config/time-zone";
import { photoUrl } from "@/lib/protocol/photos";
import { Refusal } from "@/lib/server/http/error-response";
import { readPhoto } from "@/lib/server/http/photos";
import { parseInput } from "@/lib/server/http/read-input";
import { preflight, visitorRoute } from "@/lib/server/http/route";
import { idSchema } from "@/lib/server/http/schemas";

/** Tokens are free, so this counts by address. */
const PHOTOS_PER_MINUTE = 30;

/** A first message may carry a photo, so the conversation need not exist yet. */
export const POST = visitorRoute(
  async ({ runtime, snapshot, request, params, visitor, clientAddress, arrivedAt }) => {
    const conversationId = parseInput(idSchema, params.id);
    const owner = await findConversationOwner(runtime.db, conversationId);
    if (owner !== undefined && owner !== visitor.id) throw new Refusal("not_found");
    const bytes = snapshot.config.limits.photoMegabytesPerDay * 1024 * 1024;
    if (bytes === 0) throw new Refusal("photos_closed");
    const wait = await runtime.chat.limits.messages.take(`photos:${clientAddress}`, PHOTOS_PER_MINUTE);
    if (wait > 0) throw new Refusal("rate_limited", { retryAfterSeconds: wait });

    const photo = { jpeg: await readPhoto(runtime, request), at: arrivedAt };
    const id = await saveShopperPhoto(runtime.db, visitor, photo, { since: arrivedAt - DAY_MS, bytes });
    return Response.json({ url: photoUrl(conversationId, id), mediaType: "image/jpeg" });
  },
);

export const OPTIONS = preflight;
