import { Refusal } from "@/lib/server/http/error-response";
import { preflight, publicRoute } from "@/lib/server/http/route";

export const GET = publicRoute(
  ({ runtime: { chat, db } }) => {
    if (chat.draining) throw new Refusal("restarting");
    if (!db.peers.isConnected()) throw new Refusal("storage_away");
    return Response.json({ status: "ready" });
  },
  { counted: false },
);
export const OPTIONS = preflight;
