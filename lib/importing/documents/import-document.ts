import { passagesIn } from "@/lib/shop/knowledge/passages";
import type { Shop } from "@/lib/shop/shop";
import { applyPatches } from "../apply/apply-patches";
import { InputProblem, MAX_KNOWLEDGE_CHARS, tooMuchKnowledge } from "../problems";
import type { ImportOptions, ImportReport, Rejection, Warn } from "../types";
import type { Document } from "./read-document";

/** A document becomes one entry. Importing it again under the same title and scope replaces it. */
export async function importDocument(
  shop: Shop,
  { title: own, format, text: content }: Document,
  { dryRun, steward, document: { title: given, skus, categories } = {} }: ImportOptions,
  rejected: Rejection[],
  warn: Warn,
): Promise<Omit<ImportReport, "rejected" | "warnings">> {
  if (content.length > MAX_KNOWLEDGE_CHARS) throw new InputProblem(tooMuchKnowledge(content.length));
  const title = given?.trim() || own;
  const patches = [{ row: 0, patch: { title, content, skus, categories } }];
  const applied = await applyPatches(shop, "knowledge", patches, {
    dryRun,
    steward,
    warn: (message) => warn(message),
  });
  const { accepted, created, updated, unchanged, delisted } = applied;
  for (const { reason } of applied.rejected)
    rejected.push({ row: 0, reason: reason.replace(/^「.+?」列：/, "") });
  const document = { title, format, passages: passagesIn(content) };
  return { outcome: accepted ? "accepted" : "refused", created, updated, unchanged, delisted, document };
}
