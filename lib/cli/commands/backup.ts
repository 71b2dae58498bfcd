import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { backupPath, createBackup } from "@/lib/owner/backup/backup";
import { restoreBackup } from "@/lib/owner/backup/restore";
import { home, packageRoot } from "../open-home";

export function backup(target?: string): void {
  const isFolder = target && statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(target, `${basename(backupPath(home, "daogou"))}.tar.gz`) : target;
  console.log(`已备份到 ${createBackup(home, file && resolve(file))}\n备份里有顾客资料和密钥，请妥善保管。`);
}

export function restore(file: string): void {
  const kept = restoreBackup(home, resolve(file), packageRoot);
  console.log(
    `已恢复到 ${home}，完整性检查通过。${kept ? `\n原来的数据保留在 ${kept}，确认无误后可以删除。` : ""}`,
  );
}
