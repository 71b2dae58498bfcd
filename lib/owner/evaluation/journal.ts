import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Attempt } from "./types";

/** The finished attempts of a run that is not over yet, one to a line. */
export interface Journal {
  attempts: Attempt[];
  add(attempt: Attempt): void;
  remove(): void;
}

function readLine(line: string): Attempt[] {
  try {
    return [JSON.parse(line)];
  } catch {
    // A line cut short by the break: its case runs again.
    return [];
  }
}

/** Runs with the same `identity` share a journal, so the second goes on where the first stopped. */
export function openJournal(folder: string, identity: unknown, fresh: boolean): Journal {
  const key = createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12);
  const file = join(folder, `unfinished-${key}.jsonl`);
  const remove = (): void => rmSync(file, { force: true });
  mkdirSync(folder, { recursive: true });
  if (fresh) remove();
  const attempts = existsSync(file) ? readFileSync(file, "utf8").split("\n").flatMap(readLine) : [];
  return {
    attempts,
    add(attempt) {
      appendFileSync(file, `\n${JSON.stringify(attempt)}`);
      attempts.push(attempt);
    },
    remove,
  };
}
