// An owner has the code as a picture on their phone, not at an address, so Daogou keeps and serves it.

import { createHash } from "node:crypto";
import type { Database } from "@/db/connection/database";
import { readShopMeta, writeShopMeta } from "@/db/shop/shop-meta";
import { editHome } from "@/lib/config/edit-home";
import type { OwnerServices } from "@/lib/owner/services";

const KEY = "wechat-qr";
const JPEG_START = Buffer.from([0xff, 0xd8, 0xff]);

export async function readWechatQr(db: Database): Promise<Buffer<ArrayBuffer> | undefined> {
  const stored = await readShopMeta<string>(db, KEY);
  return stored ? Buffer.from(stored, "base64") : undefined;
}

/** Stores a JPEG, or with none removes the code. Gives the reason for a refusal. */
export async function saveWechatQr(services: OwnerServices, jpeg?: Buffer): Promise<string | undefined> {
  if (jpeg && !jpeg.subarray(0, JPEG_START.length).equals(JPEG_START)) return "这不是一张能用的图片。";
  const url = jpeg && `/api/wechat-qr?v=${createHash("sha256").update(jpeg).digest("hex").slice(0, 8)}`;
  const refusal = editHome(services, { config: [{ path: ["shop", "wechatQrUrl"], value: url }] });
  if (!refusal) await services.db.writeShop((tx) => writeShopMeta(tx, KEY, jpeg?.toString("base64") ?? ""));
  return refusal;
}
