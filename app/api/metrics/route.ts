import { createHash, timingSafeEqual } from "node:crypto";
import { hasApiKey } from "@/lib/server/http/api-key";
import { Refusal } from "@/lib/server/http/error-response";
import { preflight, publicRoute } from "@/lib/server/http/route";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

// DAOGOU_METRICS_KEY opens nothing else, and works while the database is away.
export const GET = publicRoute(
  async (context) => {
    const own = context.snapshot.env.DAOGOU_METRICS_KEY;
    const given = context.request.headers.get("authorization")?.replace(/^Bearer +/i, "") ?? "";
    if (!(own && timingSafeEqual(digest(own), digest(given))) && !(await hasApiKey(context)))
      throw new Refusal("invalid_key");
    const headers = { "content-type": "text/plain; version=0.0.4; charset=utf-8" };
    return new Response(await context.runtime.chat.metrics?.render(), { headers });
  },
  { counted: false },
);
export const OPTIONS = preflight;
