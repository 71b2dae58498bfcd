import { createHash } from "node:crypto";
import type { Database } from "@/db/database";
import { readStoredValue, writeStoredValue } from "@/db/stored-values";
import { InputProblem } from "../problems";
import { NATIVE_COLUMNS, requiredHeaders } from "../records/native-columns";
import { headerKey, isPlainUnit, nameKey, unitOf } from "../table/header-key";
import { isPrivateColumn } from "../table/private-columns";
import { AS_ATTRIBUTE, IGNORED, type Kind, type Mapping, type Warn } from "../types";
import { guessTargets } from "./header-aliases";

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

/** A file in native columns needs no one's confirmation; any other gets a proposal. */
export function proposeMapping(
  kind: Kind,
  headers: string[],
  warn: Warn,
): { mapping: Mapping; native: boolean } {
  const natives = nativeTargets(kind, headers);
  const present = [...natives.values()];
  const others = headers.filter((header) => !natives.has(header) && !isPrivateColumn(header, kind));
  const guesses = guessTargets(kind, others, present);
  const native =
    NATIVE_COLUMNS[kind].every(({ header, role }) => role !== "key" || present.includes(header)) &&
    ![...guesses.values()].some((target) => requiredHeaders(kind).includes(target));
  // A database dump's unknown columns stay out until the owner lets them in.
  const rest = native && kind === "products" ? AS_ATTRIBUTE : IGNORED;
  if (native) {
    const fate = rest === AS_ATTRIBUTE ? "只作为商品属性导入" : "没有导入";
    for (const [header, target] of guesses)
      warn(
        `「${header}」列${fate}。如果它就是「${target}」，请调整列的对应关系，或把列名改成「${target}」。`,
      );
    const unknown = others.filter((header) => !guesses.has(header));
    if (rest === IGNORED && unknown.length > 0) warn(`这些列不是标准列，没有导入：${unknown.join("、")}。`);
  }
  const targetOf = (header: string) =>
    natives.get(header) ??
    (others.includes(header) ? (native ? rest : (guesses.get(header) ?? rest)) : IGNORED);
  return { mapping: Object.fromEntries(headers.map((header) => [header, targetOf(header)])), native };
}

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
    if (target !== IGNORED && !nativeTargets(kind, [header]).has(header) && isPrivateColumn(header, kind)) {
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
