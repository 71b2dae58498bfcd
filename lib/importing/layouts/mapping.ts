import { createHash } from "node:crypto";
import { readStoredValue, writeStoredValue } from "@/db/chat/stored-values";
import type { Database } from "@/db/connection/database";
import { zoneClock } from "@/lib/config/time-zone";
import { InputProblem } from "../problems";
import { NATIVE_COLUMNS, type NativeColumn, requiredHeaders } from "../records/native-columns";
import { firstValues } from "../table/first-values";
import { headerKey, isPlainUnit, nameKey, unitOf } from "../table/header-key";
import { isPrivateColumn } from "../table/private-columns";
import type { Table } from "../table/types";
import { AS_ATTRIBUTE, IGNORED, type Kind, type Mapping, type Warn } from "../types";
import { guessTargets, isVagueName } from "./header-aliases";
import { isOptionColumn } from "./variant-columns";

/** What a column of the file can be made into. */
export function mappingTargets(kind: Kind): string[] {
  return [
    ...NATIVE_COLUMNS[kind].map(({ header }) => header),
    ...(kind === "products" ? [AS_ATTRIBUTE] : []),
    IGNORED,
  ];
}

/** The headers that are native columns' names. Beside a plain 价格, 价格（会员） is another column. */
export function nativeTargets(kind: Kind, headers: string[]): Map<string, string> {
  const natives = new Map(NATIVE_COLUMNS[kind].map(({ header }) => [nameKey(header), header]));
  const named = headers.filter((header) => natives.has(headerKey(header)));
  const plain = new Set(named.filter((header) => isPlainUnit(unitOf(header))).map(headerKey));
  return new Map(
    named
      .filter(
        (header) =>
          isPlainUnit(unitOf(header)) || !(plain.has(headerKey(header)) || isPrivateColumn(header, kind)),
      )
      .map((header) => [header, natives.get(headerKey(header)) as string]),
  );
}

/** Whether the column's first values could be those of the native column. Any text could be a 款式编码. */
function holdsValuesOf(kind: Kind, target: string, texts: string[]): boolean {
  const { type } = NATIVE_COLUMNS[kind].find(({ header }) => header === target) as NativeColumn;
  const context = { clock: zoneClock("UTC"), shiftTimesMs: 0, dayFirst: undefined, unit: "", warn() {} };
  const reads = (text: string) => {
    try {
      type.read(text, context);
      return true;
    } catch {
      return false;
    }
  };
  return target !== "款式编码" && (texts.length === 0 || texts.some(reads));
}

/** A file whose required columns have their native names needs no one's confirmation; any other gets a proposal. */
export function proposeMapping(kind: Kind, table: Table, warn: Warn): { mapping: Mapping; native: boolean } {
  const headers = table.headers.filter(Boolean);
  const natives = nativeTargets(kind, headers);
  const present = [...natives.values()];
  const others = headers.filter((header) => !natives.has(header) && !isPrivateColumn(header, kind));
  const guesses = guessTargets(kind, others, present);
  for (const [header, target] of guesses) {
    const isDoubtful = isVagueName(header) && !requiredHeaders(kind).includes(target);
    if (isDoubtful && !holdsValuesOf(kind, target, firstValues(table, header))) guesses.delete(header);
  }
  const native =
    NATIVE_COLUMNS[kind].every(({ header, role }) => role !== "key" || present.includes(header)) &&
    ![...guesses.values()].some((target) => requiredHeaders(kind).includes(target));
  // A database dump's unknown columns stay out until the owner lets them in.
  const restOf = (header: string) =>
    kind === "products" && (native || isOptionColumn(header)) ? AS_ATTRIBUTE : IGNORED;
  if (native) {
    for (const [header, target] of guesses)
      warn(`「${header}」列按「${target}」导入。如果不对，请调整列的对应关系。`);
    const unknown = others.filter((header) => !guesses.has(header) && restOf(header) === IGNORED);
    if (unknown.length > 0) warn(`这些列不是标准列，没有导入：${unknown.join("、")}。`);
  }
  const targetOf = (header: string) =>
    natives.get(header) ?? guesses.get(header) ?? (others.includes(header) ? restOf(header) : IGNORED);
  return { mapping: Object.fromEntries(headers.map((header) => [header, targetOf(header)])), native };
}

const isWithheld = (kind: Kind, header: string): boolean =>
  !nativeTargets(kind, [header]).has(header) && isPrivateColumn(header, kind);

/** Applies the owner's choices. A column that they give a native column to displaces the one proposed for it. */
export function correctMapping(kind: Kind, mapping: Mapping, corrections: Mapping): Mapping {
  const chosen = new Map<string, string>();
  for (const [name, target] of Object.entries(corrections)) {
    const header = Object.keys(mapping).find((header) => nameKey(header) === nameKey(name));
    if (header === undefined) throw new InputProblem(`文件里没有「${name}」这一列。`);
    if (!mappingTargets(kind).includes(target)) {
      throw new InputProblem(
        `「${name}」不能对应到「${target}」，可选的有：${mappingTargets(kind).join("、")}。`,
      );
    }
    if (target !== IGNORED && isWithheld(kind, header)) {
      throw new InputProblem(
        `「${header}」看起来是成本、供应商或内部信息，不能导入。如果它可以公开，请先在文件里改掉列名。`,
      );
    }
    chosen.set(nameKey(header), target);
  }
  const displaced = new Set([...chosen.values()].filter((target) => target !== AS_ATTRIBUTE));
  return Object.fromEntries(
    Object.entries(mapping).map(([header, target]) => [
      header,
      chosen.get(nameKey(header)) ?? (displaced.has(target) ? IGNORED : target),
    ]),
  );
}

/** A kept mapping may name a column that has since come to be withheld. */
export function withoutPrivate(kind: Kind, mapping: Mapping): Mapping {
  return Object.fromEntries(Object.entries(mapping).filter(([header]) => !isWithheld(kind, header)));
}

/** The columns that an earlier import may have published as attributes, and that are now put to another use or none. */
export function withdrawnAttributes(mapping: Mapping, earlier: Mapping[]): string[] {
  const natives = nativeTargets("products", Object.keys(mapping));
  return Object.keys(mapping).filter((header) => {
    if (mapping[header] === AS_ATTRIBUTE) return false;
    if (earlier.some((one) => one[header] === AS_ATTRIBUTE)) return true;
    return !natives.has(header) && (mapping[header] !== IGNORED || isPrivateColumn(header));
  });
}

function storageKey(kind: Kind, headers: string[]): string {
  const columns = [...new Set(headers.map(nameKey))].sort().join("\n");
  return `import-mapping:${kind}:${createHash("sha256").update(columns).digest("base64url")}`;
}

/** The mapping last used for a file with these columns, in whatever order. */
export function findKeptMapping(db: Database, kind: Kind, headers: string[]): Promise<Mapping | undefined> {
  return readStoredValue(db, storageKey(kind, headers));
}

export function keepMapping(db: Database, kind: Kind, mapping: Mapping): Promise<void> {
  return writeStoredValue(db, storageKey(kind, Object.keys(mapping)), mapping);
}
