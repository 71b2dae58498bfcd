import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Connection } from "./database";

/** Applies the migrations that a file lacks. `user_version` counts those it has. */
export function migrateDatabase({ $client: client }: Connection, migrationsFolder: string): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  const applied = (): number => client.pragma("user_version", { simple: true }) as number;
  // Checked before taking the write lock, so that a current file opens while an import holds it.
  if (applied() === migrations.length) return;
  client
    .transaction(() => {
      if (applied() > migrations.length) {
        throw new Error(`${client.name} 由更新版本的 Daogou 写入，当前版本无法打开。请先升级 Daogou。`);
      }
      for (const statement of migrations.slice(applied()).flatMap(({ sql }) => sql)) client.exec(statement);
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
