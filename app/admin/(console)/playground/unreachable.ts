import { unstable_rethrow } from "next/navigation";
import type { Refused } from "@/lib/owner/evaluation/playground";

/** What an action's rejection means to the owner. A redirect to the login page passes through. */
export function unreachable(cause: unknown): Refused {
  unstable_rethrow(cause);
  return { ok: false, message: "没有收到回答。请检查网络后再试一次。" };
}
