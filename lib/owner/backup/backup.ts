import { createHash } from "node:crypto";
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import dayjs from "dayjs";
import { create } from "tar";
import { copyDatabase, DATABASES, databaseFile, findDamage, migrationsBehind } from "@/db/sqlite/files";
import { ENV_FILE } from "@/lib/config/live-config";
import { CONFIG_FILE } from "@/lib/config/parse-config";

export const MANIFEST = "manifest.json";
export const BACKUP_FORMAT = 1;
/** What a backup holds besides the databases. */
export const SETTINGS = [CONFIG_FILE, ENV_FILE, "skills"];

export const backupPath = (home: string, label: string): string =>
  join(home, "backups", `${label}-${dayjs().format("YYYYMMDD-HHmmss-SSS")}`);

export function checksumOf(file: string): string {
  const hash = createHash("sha256");
  const buffer = Buffer.alloc(1 << 20);
  const handle = openSync(file, "r");
  for (let size = readSync(handle, buffer); size > 0; size = readSync(handle, buffer))
    hash.update(buffer.subarray(0, size));
  closeSync(handle);
  return hash.digest("hex");
}

/** A scratch folder on the home's own disk, so that files move out of it by renaming. */
export function makeStage(home: string): { stage: string; remove(): void } {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const stage = mkdtempSync(join(home, ".stage-"));
  return { stage, remove: () => rmSync(stage, { recursive: true, force: true }) };
}

export function newBackupFile(home: string, file = `${backupPath(home, "daogou")}.tar.gz`): string {
  if (existsSync(file)) throw new Error(`${file} 已经存在，请换一个文件名。`);
  return file;
}

/** Checks a stage's databases, and packs the stage into a file that appears only when it is whole. */
export function packBackup(stage: string, file: string): void {
  const checksums = DATABASES.map((name) => {
    const damage = findDamage(databaseFile(stage, name));
    if (damage) throw new Error(`${name}.db 没有通过完整性检查，未生成备份：${damage}`);
    return [name, checksumOf(databaseFile(stage, name))];
  });
  writeFileSync(
    join(stage, MANIFEST),
    JSON.stringify({ format: BACKUP_FORMAT, createdAt: new Date(), sha256: Object.fromEntries(checksums) }),
  );
  mkdirSync(dirname(file), { recursive: true });
  const partial = `${file}.partial`;
  try {
    create(
      {
        sync: true,
        file: partial,
        cwd: stage,
        gzip: { level: 1 },
        portable: true,
        mode: 0o600,
        strict: true,
      },
      readdirSync(stage),
    );
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Writes a checked copy of a home's files to one file. The server may be running. */
export function createBackup(home: string, target?: string): string {
  if (!existsSync(databaseFile(home, "chat")))
    throw new Error(`${home} 里没有 Daogou 的数据。请检查 DAOGOU_HOME。`);
  const file = newBackupFile(home, target);
  const { stage, remove } = makeStage(home);
  try {
    // chat.db first: it says how far each source has got, and must not be ahead of the shop's data.
    for (const name of DATABASES.toReversed())
      copyDatabase(databaseFile(home, name), databaseFile(stage, name));
    for (const name of SETTINGS.filter((name) => existsSync(join(home, name)))) {
      cpSync(join(home, name), join(stage, name), { recursive: true, dereference: true });
    }
    packBackup(stage, file);
  } finally {
    remove();
  }
  return file;
}

/** Backs a home up if opening it would migrate it, and gives the backup's path. */
export function backUpBeforeMigration(home: string, packageRoot: string): string | undefined {
  const due = DATABASES.some((name) => migrationsBehind(home, name, packageRoot) > 0);
  return due ? createBackup(home, `${backupPath(home, "before-upgrade")}.tar.gz`) : undefined;
}
