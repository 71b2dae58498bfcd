import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import type { SavedCheck } from "@/db/console/saved-checks";
import { caseFileSchema, TOPICS } from "./case-schema";
import { type Case, SPLITS } from "./types";

export const casesFolder = (packageRoot: string): string => join(packageRoot, "lib", "evaluation", "cases");

function withTwin(chinese: Case): Case[] {
  if (!chinese.turns.every(({ en }) => en)) return [chinese];
  const turns = chinese.turns.map((turn) => ({ ...turn, say: turn.en ?? turn.say }));
  return [
    { ...chinese, twin: "zh" },
    { ...chinese, id: `${chinese.id}-en`, twin: "en", turns },
  ];
}

/** The built-in conversations, each followed by its English twin if it has one. */
export function loadCases(packageRoot: string): Case[] {
  return SPLITS.flatMap((split) =>
    TOPICS.flatMap((topic) => {
      const text = readFileSync(join(casesFolder(packageRoot), split, `${topic}.yaml`), "utf8");
      return caseFileSchema.parse(parse(text)).flatMap((written) => withTwin({ ...written, topic, split }));
    }),
  );
}

export function caseOfSavedCheck({ question, policy }: SavedCheck): Case {
  const turns = [{ say: question, policy: [policy] }];
  return { id: question, topic: "saved", split: "tuning", shop: "own", turns };
}
