import { existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { z } from "zod";
import { DATABASES, databaseFile, findDamage, isInUse, migrationsBehind } from "@/db/sqlite/files";
import { BACKUP_FORMAT, backupPath, checksumOf, MANIFEST, makeStage, SETTINGS } from "./backup";

const manifestSchema = z.object({ format: z.number(), sha256: z.record(z.string(), z.string()) });

const DATABASE_FILES = DATABASES.flatMap((name) =>
  ["", "-wal", "-shm"].map((suffix) => `${name}.db${suffix}`),
);
const TOO_NEW = "这个备份来自更新版本的 Daogou，请先升级 Daogou 再恢复。";

function unpack(file: string, stage: string): z.infer<typeof manifestSchema> {
  try {
    extract({
      sync: true,
      file,
      cwd: stage,
      strict: true,
      preserveOwner: false,
      filter: (_path, entry) => "type" in entry && ["File", "Directory"].includes(entry.type),
    });
    return manifestSchema.parse(JSON.parse(readFileSync(join(stage, MANIFEST), "utf8")));
  } catch (error) {
    const full = (error as NodeJS.ErrnoException).code === "ENOSPC";
    throw new Error(full ? "磁盘空间不足，无法解开备份。" : `${file} 不是 Daogou 的备份，或者文件已损坏。`);
  }
}

export function unpackBackup(file: string, stage: string, packageRoot: string): void {
  if (!existsSync(file)) throw new Error(`找不到文件 ${file}。`);
  const manifest = unpack(file, stage);
  if (manifest.format > BACKUP_FORMAT) throw new Error(TOO_NEW);
  for (const name of DATABASES) {
    const copy = databaseFile(stage, name);
    const damage =
      existsSync(copy) && checksumOf(copy) === manifest.sha256[name] ? findDamage(copy) : "校验值不符";
    if (damage) throw new Error(`备份里的 ${name}.db 已损坏（${damage}）。`);
    if (migrationsBehind(stage, name, packageRoot) < 0) throw new Error(TOO_NEW);
  }
}

/** Replaces a home's contents with a backup that has passed every check. Gives the folder that keeps what was there. */
export function restoreBackup(home: string, file: string, packageRoot: string): string | undefined {
  if (DATABASES.some((name) => isInUse(databaseFile(home, name))))
    throw new Error("Daogou 还在运行，请先停止它再恢复。");
  const { stage, remove } = makeStage(home);
  try {
    unpackBackup(file, stage, packageRoot);
    const presentIn = (folder: string): string[] =>
      [...DATABASE_FILES, ...SETTINGS].filter((name) => existsSync(join(folder, name)));
    const replaced = presentIn(home);
    const kept = backupPath(home, "before-restore");
    if (replaced.length > 0) mkdirSync(kept, { recursive: true });
    for (const name of replaced) renameSync(join(home, name), join(kept, name));
    for (const name of presentIn(stage)) renameSync(join(stage, name), join(home, name));
    return replaced.length > 0 ? kept : undefined;
  } finally {
    remove();
  }
}
