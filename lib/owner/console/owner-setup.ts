import { createHash, timingSafeEqual } from "node:crypto";
import { signingKey } from "@/db/chat/stored-values";
import { listAccounts } from "@/db/console/accounts";
import type { OwnerServices } from "../services";

async function setupToken({ db }: OwnerServices): Promise<string | null> {
  const hasOwner = (await listAccounts(db)).some(({ role }) => role === "owner");
  return hasOwner ? null : signingKey(db, "owner-setup");
}

/** The one-time link that creates the owner; null once there is one. */
export async function ownerSetupPath(services: OwnerServices): Promise<string | null> {
  const token = await setupToken(services);
  return token && `/admin/setup?token=${token}`;
}

export async function isSetupToken(services: OwnerServices, given: unknown): Promise<boolean> {
  const token = await setupToken(services);
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return token !== null && typeof given === "string" && timingSafeEqual(digest(given), digest(token));
}
