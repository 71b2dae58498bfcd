// Backups of a database that servers share. They are the same archive of SQLite files, so a shop moves either way.

import { readSettingFiles, writeSettingFile } from "@/db/chat/setting-files";
import type { Database } from "@/db/connection/database";
import { copyShop } from "@/db/copy-shop";
import { openDatabase } from "@/db/open-database";
import { hasEverHeldProducts } from "@/db/shop/products";
import { shopContents } from "@/db/shop/shop-meta";
import { isSettingFile, readSettings, writeSetting } from "@/lib/config/setting-files";
import type { OwnerServices } from "../services";
import { backupPath, makeStage, newBackupFile, packBackup } from "./backup";
import { unpackBackup } from "./restore";

async function withFiles(
  home: string,
  packageRoot: string,
  work: (files: Database) => Promise<void>,
): Promise<void> {
  const files = openDatabase({ home, packageRoot });
  await work(files).finally(files.close);
}

const holdsShop = async (db: Database): Promise<boolean> =>
  (await hasEverHeldProducts(db)) || Object.values(await shopContents(db)).includes(true);

async function writeBackup({ home, packageRoot, db }: OwnerServices, file: string): Promise<string> {
  const { stage, remove } = makeStage(home);
  try {
    await withFiles(stage, packageRoot, (files) => copyShop(db, files));
    for (const [path, text] of await readSettingFiles(db))
      if (isSettingFile(path)) writeSetting(stage, path, text);
    packBackup(stage, file);
  } finally {
    remove();
  }
  return file;
}

/** Everything as of one moment. The servers may be running. */
export async function createSharedBackup(services: OwnerServices, target?: string): Promise<string> {
  if (!(await holdsShop(services.db)))
    throw new Error(
      "DAOGOU_DATABASE_URL 指向的数据库里还没有店铺数据。要备份数据目录里的文件，请先去掉这个环境变量。",
    );
  return writeBackup(services, newBackupFile(services.home, target));
}

/** Replaces the database's contents, whole or not at all. Gives the backup that keeps what was there. */
export async function restoreSharedBackup(
  services: OwnerServices,
  file: string,
): Promise<string | undefined> {
  const { home, packageRoot, db } = services;
  if (!(await db.peers.isAlone())) throw new Error("还有别的 Daogou 在使用这个数据库，请先停止它们再恢复。");
  const { stage, remove } = makeStage(home);
  try {
    unpackBackup(file, stage, packageRoot);
    const isInUse = (await holdsShop(db)) || (await readSettingFiles(db)).size > 0;
    const kept = isInUse
      ? await writeBackup(services, `${backupPath(home, "before-restore")}.tar.gz`)
      : undefined;
    const withSettings = async (tx: Database): Promise<void> => {
      for (const [path, text] of readSettings(stage)) await writeSettingFile(tx, path, text);
    };
    await withFiles(stage, packageRoot, (files) => copyShop(files, db, withSettings));
    await services.shareSettings();
    return kept;
  } finally {
    remove();
  }
}
