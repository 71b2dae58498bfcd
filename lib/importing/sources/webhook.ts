// A webhook only says which record to read again. Its content is never stored, so a late or repeated one does no harm.

import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { addNotice, type Notice } from "@/db/chat/sources";
import type { ChatServices } from "@/lib/chat/services";
import { jsonOf } from "./request";
import { findSource } from "./runs";

const HEADERS = {
  woocommerce: { signature: "x-wc-webhook-signature", topic: "x-wc-webhook-topic" },
  shopify: { signature: "x-shopify-hmac-sha256", topic: "x-shopify-topic" },
};

/** A test delivery's made-up id may be too large to be one. */
const id = z.int().positive().optional().catch(undefined);
const payloadSchema = z.object({ id, parent_id: id, order_id: id, inventory_item_id: id }).catch({});

function noticeOf(
  topic: string,
  payload: z.infer<typeof payloadSchema>,
): [Notice["subject"], number | undefined] {
  if (/^products?[./]/.test(topic)) return ["products", payload.parent_id ?? payload.id];
  if (/^orders?[./]/.test(topic)) return ["orders", payload.id];
  return topic.startsWith("inventory_levels/")
    ? ["stock", payload.inventory_item_id]
    : ["orders", payload.order_id];
}

/** False for a delivery that is not signed with that source's secret, and for a source that does not exist. */
export async function takeWebhook(
  services: ChatServices,
  name: string,
  headers: Headers,
  bytes: Buffer,
): Promise<boolean> {
  // WooCommerce tries a new address with this, unsigned, and refuses to save it without a 200.
  if (/^webhook_id=\d+$/.test(bytes.toString("latin1", 0, 40))) return true;
  const source = findSource(services, name);
  if (!source || source.type === "file") return false;

  const { env } = services.config.current();
  const given = Buffer.from(headers.get(HEADERS[source.type].signature) ?? "", "base64");
  const isSigned = [source.webhookSecretEnv, source.secretEnv].some((variable = "") => {
    const secret = env[variable]?.trim();
    const expected = secret && createHmac("sha256", secret).update(bytes).digest();
    return expected && given.length === expected.length && timingSafeEqual(given, expected);
  });
  if (!isSigned) return false;
  const [subject, remoteId] = noticeOf(
    headers.get(HEADERS[source.type].topic) ?? "",
    payloadSchema.parse(jsonOf({ bytes })),
  );
  if (remoteId && !source.paused)
    await addNotice(services.db, { source: name, subject, remoteId: `${remoteId}` });
  return true;
}
