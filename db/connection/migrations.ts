import { join } from "node:path";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";

export function migrationsOf(packageRoot: string, name: string): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: join(packageRoot, "db", "migrations", name) });
}

export const tooNew = (name: string): Error =>
  new Error(`${name} 由更新版本的 Daogou 写入，当前版本无法打开。请先升级 Daogou。`);
