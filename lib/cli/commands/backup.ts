import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { databaseUrlOf } from "@/lib/config/database-url";
import { backupPath, createBackup } from "@/lib/owner/backup/backup";
import { restoreBackup } from "@/lib/owner/backup/restore";
import { createSharedBackup, restoreSharedBackup } from "@/lib/owner/backup/shared-backup";
import { home, openHome, packageRoot } from "../open-home";

const isShared = (): boolean => !!databaseUrlOf({ home, packageRoot });

export async function backup(target?: string): Promise<void> {
  const isFolder = target && statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, `${basename(backupPath(home, "daogou"))}.tar.gz`) : target;
  const path = file && resolve(file);
  const written = isShared() ? await createSharedBackup(await openHome(), path) : createBackup(home, path);
  console.log(`已备份到 ${written}\n备份里有顾客资料和密钥，请妥善保管。`);
}

export async function restore(file: string): Promise<void> {
  const kept = isShared()
    ? await restoreSharedBackup(await openHome(), resolve(file))
    : restoreBackup(home, resolve(file), packageRoot);
  console.log(
    `已恢复到 ${isShared() ? "PostgreSQL" : home}，完整性检查通过。${kept ? `\n原来的数据保留在 ${kept}，确认无误后可以删除。` : ""}`,
  );
}
