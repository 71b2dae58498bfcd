import type { MemoryEntry } from "@/db/chat/memories";

export const MEMORY_CHARS = 2200;
export const ENTRY_CHARS = 200;

export interface MemoryEdit {
  add?: MemoryEntry;
  /** Removes the entries that contain this text. */
  remove?: string;
}

const clausesOf = (text: string): string[] => text.split(/\s*[，,；;。]\s*/).filter(Boolean);

/** One note from two. Repeated clauses go first; if it is still too long, the oldest go. */
function merge(older: MemoryEntry, newer: MemoryEntry): MemoryEntry {
  const clauses = [...new Set([...clausesOf(older.text), ...clausesOf(newer.text)])];
  while (
    clauses.length > 1 &&
    clauses.join("；").length >= Math.min(ENTRY_CHARS, older.text.length + newer.text.length)
  )
    clauses.shift();
  return { topic: "note", text: clauses.join("；") };
}

/** The entries after an edit, always within the cap: a full store merges its oldest notes and never refuses. */
export function applyEdit(entries: MemoryEntry[], { add, remove }: MemoryEdit): MemoryEntry[] {
  let kept = remove ? entries.filter(({ text }) => !text.includes(remove)) : entries;
  if (
    !add ||
    kept.some(
      ({ topic, text }) =>
        topic === add.topic && (topic === "note" ? text.includes(add.text) : text === add.text),
    )
  )
    return kept;
  kept = [
    ...kept.filter(
      ({ topic, text }) => topic !== add.topic || (topic === "note" && !add.text.includes(text)),
    ),
    add,
  ];

  for (;;) {
    const [older, newer] = kept.filter(({ topic }) => topic === "note");
    if (!older || !newer || kept.reduce((sum, { text }) => sum + text.length, 0) <= MEMORY_CHARS) return kept;
    kept = kept.flatMap((entry) => (entry === older ? [] : entry === newer ? merge(older, newer) : entry));
  }
}
