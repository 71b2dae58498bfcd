import { editMemories, isMemoryEnabled, listMemories, type MemoryEntry } from "@/db/chat/memories";
import { cutText } from "@/lib/protocol/text";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import { readBudget } from "@/lib/shop/language/amounts";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { budgetPhrase } from "@/lib/shop/search/conditions";
import type { Shop } from "@/lib/shop/shop";
import type { Turn } from "./types";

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

const DEVICE_LABEL = "机型：";
/** Beyond this, a sentence that names a device or budget says more than that, and is kept whole. */
const SINGLE_FACT_CHARS = 20;

export const deviceEntry = (name: string): MemoryEntry => ({ topic: "device", text: DEVICE_LABEL + name });
const budgetEntry = (phrase: string): MemoryEntry => ({ topic: "budget", text: `预算：${phrase}` });

export function rememberedDevice(entries: MemoryEntry[]): string | undefined {
  return entries.find(({ topic }) => topic === "device")?.text.slice(DEVICE_LABEL.length);
}

/** Files free text under its topic, so that a new device or budget replaces the old one whoever words it. */
export async function entryFor(shop: Shop, written: string): Promise<MemoryEntry> {
  const text = cutText(maskPersonalNumbers(written).replace(/\s+/g, " ").trim(), ENTRY_CHARS);
  if (text.length <= SINGLE_FACT_CHARS && !/[，,；;]|朋友|送/.test(text)) {
    const device = (await deviceMatcher(shop))(text).at(-1);
    if (device?.status === "found") return deviceEntry(device.name);
    const budget = budgetPhrase(readBudget(text));
    if (budget) return budgetEntry(budget);
  }
  return { topic: "note", text };
}

async function isOn({ shop, snapshot, shopper }: Turn): Promise<boolean> {
  return snapshot.config.toolsets.includes("memory") && isMemoryEnabled(shop.db, shopper.visitorId);
}

export async function recall(turn: Turn): Promise<MemoryEntry[]> {
  return (await isOn(turn)) ? listMemories(turn.shop.db, turn.shopper.visitorId) : [];
}

export async function editMemory(
  { turn }: { turn: Turn },
  edit: MemoryEdit,
): Promise<"off" | "changed" | "unchanged"> {
  if (!(await isOn(turn))) return "off";
  let changed = false;
  await editMemories(turn.shop.db, { visitorId: turn.shopper.visitorId, now: turn.shop.now() }, (before) => {
    const after = applyEdit(before, edit);
    changed = after.length !== before.length || after.some((entry, index) => entry !== before[index]);
    return after;
  });
  return changed ? "changed" : "unchanged";
}
