import { notFound } from "next/navigation";
import type { Account } from "@/db/schema/chat/records";
import { type Review, readReview } from "@/lib/owner/console/review";
import { isRevealed, requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

/** Checks the login, then loads the conversation that `<section>/<segment>` names, masked unless revealed. */
export async function loadReview(
  section: string,
  segment: string,
): Promise<Review & { account: Account; subject: string }> {
  const account = await requireAccount("staff", `${section}/${segment}`);
  const id = decodeURIComponent(segment);
  const subject = `对话 ${id}`;
  const review = await readReview(getRuntime(), id, await isRevealed(account, subject));
  return review ? { ...review, account, subject } : notFound();
}
