import { listChangedRequests } from "@/db/chat/requests";
import { keyRoute } from "@/lib/server/http/api-key";
import { readQuery } from "@/lib/server/http/read-input";
import { requestBody } from "@/lib/server/http/request-body";
import { requestsQuerySchema } from "@/lib/server/http/schemas";

export const GET = keyRoute(async ({ runtime: { db }, request }) => {
  const { state, after = "0_", limit } = readQuery(request, requestsQuerySchema);
  const [updatedAt, id = ""] = after.split("_");
  const found = await listChangedRequests(db, {
    states: state && [state],
    after: { updatedAt: Number(updatedAt), id },
    limit: limit + 1,
  });
  const page = found.slice(0, limit);
  const last = page.at(-1);
  return Response.json({
    requests: await Promise.all(page.map((each) => requestBody(db, each))),
    cursor: last ? `${last.updatedAt}_${last.id}` : after,
    hasMore: found.length > limit,
  });
});
