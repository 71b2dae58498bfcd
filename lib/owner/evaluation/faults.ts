import type { Place } from "./types";

/** Something wrong in a file of cases or of a shop, in words for the owner. */
export interface Fault extends Place {
  message: string;
}

const FAULTS_SHOWN = 20;

export const describePlace = ({ file, line }: Place): string => (line ? `${file} 第 ${line} 行` : file);

/** Throws if there are any, naming them all so that one round of corrections will do. */
export function refuseFaults(faults: Fault[]): void {
  if (!faults[0]) return;
  const lines = faults.slice(0, FAULTS_SHOWN).map((fault) => `${describePlace(fault)}：${fault.message}`);
  if (faults.length > FAULTS_SHOWN) lines.push(`……共 ${faults.length} 处问题。`);
  throw new Error(["评测没有开始，请先改正：", ...lines].join("\n"));
}
