import { modeOf } from "@/lib/chat/services";
import { preflight, publicRoute } from "@/lib/server/http/route";

export const GET = publicRoute(
  ({ runtime, snapshot }) => Response.json({ status: "ok", mode: modeOf(runtime, snapshot) }),
  { counted: false },
);

export const OPTIONS = preflight;
