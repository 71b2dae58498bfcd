import type { z } from "zod";
import { listRequestPhotos } from "@/db/chat/photos";
import type { OrderRequest } from "@/db/chat/requests";
import type { Database } from "@/db/connection/database";
import { describeRequest } from "@/lib/shop/requests/describe-request";
import type { requestSchema } from "./response-schemas";

/** A request as the shop's own system gets it: unmasked, since a key is the shop's own authority. */
export async function requestBody(
  db: Database,
  request: OrderRequest,
): Promise<z.infer<typeof requestSchema>> {
  const { id, kind, orderNo, state, signed, lines, values, parcel, decisions, filedAt, updatedAt } = request;
  const { title, answers, warning } = describeRequest(request);
  return {
    ...{ id, kind, title, orderNo, state, signed, answers, parcel, decisions, filedAt, updatedAt },
    items: (lines ?? []).map(({ id, title, quantity }) => ({ id, title, quantity })),
    values: values ?? {},
    photoCount: (await listRequestPhotos(db, id)).length,
    warning: warning ?? null,
  };
}
