import { readFile, stat } from "node:fs/promises";
import type { Shop } from "@/lib/shop/shop";
import { type FetchOptions, fetchPage } from "./documents/fetch-page";
import { importFile, refusal } from "./import-file";
import { MAX_FILE_BYTES, rejectionFrom, TOO_LARGE } from "./problems";
import type { ImportOptions, ImportReport, Kind } from "./types";

const CAUSES: Record<string, string> = {
  ENOENT: "没有这个文件",
  EISDIR: "这是一个文件夹",
  EACCES: "没有读取权限",
  EBUSY: "文件正被其他程序占用",
};

export function whyUnreadable(name: string, error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return `无法读取 ${name}：${CAUSES[code] ?? message}。`;
}

/** Imports a file on disk. One that is too large is refused unread. */
export async function importPath(
  shop: Shop,
  { kind, name, path }: { kind: Kind; name: string; path: string },
  options: ImportOptions,
): Promise<ImportReport> {
  let bytes: Uint8Array;
  try {
    if ((await stat(path)).size > MAX_FILE_BYTES) return refusal({ row: 0, reason: TOO_LARGE });
    bytes = await readFile(path);
  } catch (error) {
    return refusal({ row: 0, reason: whyUnreadable(name, error) });
  }
  return importFile(shop, { kind, name, bytes }, options);
}

/** Imports the page or document at an address, as knowledge. */
export async function importAddress(
  shop: Shop,
  address: string,
  options: ImportOptions & FetchOptions,
): Promise<ImportReport> {
  try {
    return await importFile(shop, { kind: "knowledge", ...(await fetchPage(address, options)) }, options);
  } catch (error) {
    return refusal(rejectionFrom(error));
  }
}
