import { createHash, timingSafeEqual } from "node:crypto";
import { signingKey } from "@/db/chat/stored-values";
import { listAccounts } from "@/db/console/accounts";
import type { Runtime } from "@/lib/server/runtime/runtime";

async function setupToken({ db }: Runtime): Promise<string | null> {
  const hasOwner = (await listAccounts(db)).some(({ role }) => role === "owner");
  return hasOwner ? null : signingKey(db, "owner-setup");
}

/** The one-time link that creates the owner; null once there is one. */
export async function ownerSetupPath(runtime: Runtime): Promise<string | null> {
  const token = await setupToken(runtime);
  return token && `/admin/setup?token=${token}`;
}

export async function isSetupToken(runtime: Runtime, given: unknown): Promise<boolean> {
  const token = await setupToken(runtime);
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return token !== null && typeof given === "string" && timingSafeEqual(digest(given), digest(token));
}
