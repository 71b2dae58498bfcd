import { join } from "node:path";
import { ENV_FILE, watchConfig } from "./live-config";
import type { ConfigSnapshot, Folders } from "./types";

/** It is the process's to say. .env is itself kept in the database and in backups, and would carry the address along. */
export function databaseUrlOf(
  { home, packageRoot }: Folders,
  env: ConfigSnapshot["env"] = process.env,
): string | undefined {
  const url = env.DAOGOU_DATABASE_URL?.trim();
  if (!url && watchConfig(home, packageRoot, {}).current().env.DAOGOU_DATABASE_URL)
    throw new Error(
      `DAOGOU_DATABASE_URL 写在 ${join(home, ENV_FILE)} 里不会生效。请删掉这一行，改设为启动命令的环境变量。`,
    );
  return url || undefined;
}
