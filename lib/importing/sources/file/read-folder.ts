import { readdir, readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { FileMark } from "@/db/schema/chat/sources";
import type { SourceOf } from "@/lib/config/source-schema";
import { whyUnreadable } from "../../import-path";
import { InputProblem, MAX_FILE_BYTES, quoted, TOO_LARGE } from "../../problems";
import type { RunContext } from "../types";
import type { Fetched } from "./types";

/** Not Office's lock files, hidden files, or drafts such as goods.csv.part. */
const IMPORTABLE = /^[^~.].*\.(csv|tsv|txt|xlsx?|jsonl?|md|pdf|docx|html?)$/i;
/** How long a file must have stayed as it is. */
const QUIET_MS = { unattended: 30_000, byHand: 3000 };

async function look(
  path: string,
): Promise<{ path: string; stamp: string; size: number; touchedAt: number; writtenAt: number }> {
  const { size, mtimeMs, ctimeMs } = await stat(path);
  const stamp = `${basename(path)}:${size}:${mtimeMs}:${ctimeMs}`;
  // A file that came dated in the future would otherwise hide every later one.
  const writtenAt = Math.floor(Math.min(mtimeMs, ctimeMs));
  return { path, stamp, size, touchedAt: Math.max(mtimeMs, ctimeMs), writtenAt };
}

async function newestIn(path: string, nameContains = ""): ReturnType<typeof look> {
  if (!(await stat(path)).isDirectory()) return look(path);
  const names = (await readdir(path)).filter(
    (name) => IMPORTABLE.test(name) && name.toLowerCase().includes(nameContains.toLowerCase()),
  );
  const files = await Promise.all(names.map((name) => look(join(path, name))));
  const [newest] = files.sort((a, b) => b.writtenAt - a.writtenAt || (a.path < b.path ? 1 : -1));
  if (!newest)
    throw new InputProblem(
      `文件夹里没有${nameContains && `名字带${quoted(nameContains)}的`}可以导入的文件。`,
    );
  return newest;
}

export async function readFolder(
  { home, wait, unattended, run, state }: RunContext,
  { path = "", nameContains }: SourceOf<"file">,
  known?: FileMark,
): Promise<Fetched> {
  try {
    const file = await newestIn(resolve(home, path), nameContains);
    const { stamp, writtenAt } = file;
    if (stamp === known?.stamp) return "unchanged";
    const name = basename(file.path);
    const { stamp: last = "", writtenAt: lastWrittenAt = 0 } = (run.mode === "changes" && state.file) || {};
    if (writtenAt < lastWrittenAt && !last.startsWith(`${name}:`))
      throw new InputProblem(
        `最新的文件 ${name} 比上次读过的旧，没有导入。确实要用它，请点“全部重读”（命令行加 --full）。`,
      );
    if (file.size > MAX_FILE_BYTES) throw new InputProblem(TOO_LARGE);
    const quietMs = QUIET_MS[unattended ? "unattended" : "byHand"];
    // Another machine's clock may have stamped it.
    await wait(Math.max(0, Math.min(quietMs, file.touchedAt + quietMs - Date.now())));
    const bytes = await readFile(file.path);
    if ((await look(file.path)).stamp !== stamp) return "unfinished";
    return { name, bytes, mark: { stamp, writtenAt }, writtenAt };
  } catch (error) {
    if (error instanceof InputProblem) throw error;
    // Windows keeps readers out while a program writes.
    if ((error as NodeJS.ErrnoException).code === "EBUSY") return "unfinished";
    throw new InputProblem(whyUnreadable(path, error));
  }
}
