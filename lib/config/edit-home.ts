import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ConfigChange, editConfigText } from "./edit-config";
import { type EnvChanges, editEnvText } from "./edit-env";
import { ENV_FILE } from "./live-config";
import { CONFIG_FILE, describeProblem } from "./parse-config";
import type { LiveConfig } from "./types";

export interface HomeChanges {
  config?: ConfigChange[];
  env?: EnvChanges;
}

/** Readers see the old file or the new one, never a part. A link is followed, not replaced. */
export function replaceFile(link: string, text: string, mode?: number): void {
  const path = existsSync(link) ? realpathSync(link) : link;
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, {
      mode: mode ?? statSync(path, { throwIfNoEntry: false })?.mode,
      flush: true,
    });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Throws on a file in another encoding, whose Chinese a rewrite would destroy. */
function readFile(path: string): string {
  return existsSync(path) ? new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)) : "";
}

/**
 * Changes config.yaml and .env together, or neither, and gives the reason for a refusal. It is synchronous
 * so that no turn and no other edit falls between the two files.
 */
export function editHome(
  {
    home,
    config: live,
    shareSettings,
  }: { home: string; config: LiveConfig; shareSettings?(): Promise<void> },
  { config = [], env = {} }: HomeChanges,
): string | undefined {
  const edits = [
    {
      file: ENV_FILE,
      mode: 0o600,
      size: Object.keys(env).length,
      edit: (text: string) => editEnvText(text, env),
    },
    { file: CONFIG_FILE, size: config.length, edit: (text: string) => editConfigText(text, config) },
  ].filter(({ size }) => size > 0);
  const broken = live.current().problems.find((problem) => edits.some(({ file }) => file === problem.file));
  if (broken) return `没有保存，因为文件本身有错，请先改正它。${describeProblem(broken)}`;

  const undo: (() => void)[] = [];
  let current = "";
  try {
    const drafts = [];
    for (const { file, mode, edit } of edits) {
      current = file;
      const before = readFile(join(home, file));
      const edited = edit(before);
      if ("refusal" in edited) return edited.refusal;
      drafts.push({ file, mode, before, after: edited.text });
    }
    for (const { file, mode, before, after } of drafts) {
      current = file;
      replaceFile(join(home, file), after, mode);
      undo.push(() => replaceFile(join(home, file), before, mode));
    }
    // If the database is away, the job that does this every second tells the other servers later.
    shareSettings?.().catch(() => {});
    return undefined;
  } catch (error) {
    for (const restore of undo) restore();
    const { code } = error as NodeJS.ErrnoException;
    return code === "ERR_ENCODING_INVALID_ENCODED_DATA"
      ? `没有保存：${current} 不是 UTF-8 编码，请先用记事本把它另存为 UTF-8。`
      : `没有保存：无法写入 ${current}（${code}）。请检查数据文件夹的权限和磁盘空间。`;
  }
}
