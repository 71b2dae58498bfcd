import { join } from "node:path";
import { nameOfCheck, type SavedCheck } from "@/db/console/saved-checks";
import { TOPICS } from "./case-schema";
import { refuseFaults } from "./faults";
import { readCaseFile } from "./read-case-file";
import { type Case, OWN_SHOP, SPLITS } from "./types";

export const casesFolder = (packageRoot: string): string =>
  join(packageRoot, "lib", "owner", "evaluation", "cases");

/** The built-in conversations, each followed by its English twin if it has one. */
export function loadCases(packageRoot: string): Case[] {
  const files = SPLITS.flatMap((split) =>
    [...TOPICS, "outdoor"].map((name) =>
      readCaseFile(casesFolder(packageRoot), `${split}/${name}.yaml`, { split, shop: "demo" }),
    ),
  );
  refuseFaults(files.flatMap(({ faults }) => faults));
  return files.flatMap(({ cases }) => cases);
}

export function caseOfSavedCheck(check: SavedCheck): Case {
  const { question, sku, policy } = check;
  const turns = [{ say: question, policy: [policy], page: sku || undefined }];
  return {
    id: nameOfCheck(check),
    topic: "saved",
    split: "tuning",
    shop: OWN_SHOP,
    turns,
  };
}
