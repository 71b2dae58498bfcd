import { jsonrepair } from "jsonrepair";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Repair can take quadratic time, and no sound call is this long. */
const MAX_REPAIRED_LENGTH = 1000;

/** JSON as models write it: single quotes, trailing commas, a missing brace. Undefined when past repair. */
export function parseLooseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return text.length > MAX_REPAIRED_LENGTH ? undefined : JSON.parse(jsonrepair(text));
    } catch {
      return undefined;
    }
  }
}

/** Where the JSON value that opens a text closes, or an earlier place that `stopsAt`; 0 if neither has come. */
export function endOfJson(text: string, stopsAt = (_index: number): boolean => false): number {
  let [depth, quoted, escaped] = [0, false, false];
  for (let index = 0; index < text.length; index++) {
    const mark = text[index];
    if (stopsAt(index)) return index;
    if (escaped) escaped = false;
    else if (mark === '"') quoted = !quoted;
    else if (quoted) escaped = mark === "\\";
    else if (mark === "{" || mark === "[") depth++;
    else if ((mark === "}" || mark === "]") && --depth === 0) return index + 1;
  }
  return 0;
}
