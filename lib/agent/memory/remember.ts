import { editMemories, isMemoryEnabled, listMemories, type MemoryEntry } from "@/db/chat/memories";
import { cutText } from "@/lib/protocol/text";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import { readBudget } from "@/lib/shop/language/amounts";
import { maskPersonalNumbers } from "@/lib/shop/privacy";
import { budgetPhrase } from "@/lib/shop/search/conditions";
import type { Shop } from "@/lib/shop/types";
import type { Turn } from "../types";
import { applyEdit, ENTRY_CHARS, type MemoryEdit } from "./apply-edit";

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
