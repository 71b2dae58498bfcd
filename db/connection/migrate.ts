import { join } from "node:path";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import type { Connection } from "./database";

export function migrationsOf(packageRoot: string, name: string): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: join(packageRoot, "db", "migrations", name) });
}

/** Applies the migrations that a file lacks, all or none. `user_version` counts those it has. */
export function migrateDatabase({ $client: client }: Connection, migrations: MigrationMeta[]): void {
  const applied = (): number => client.pragma("user_version", { simple: true }) as number;
  // Checked before taking the write lock, so that a current file opens while an import holds it.
  if (applied() === migrations.length) return;
  // A migration rebuilds a table by dropping it, which must not cascade; inside a transaction this pragma does nothing.
  client.pragma("foreign_keys = OFF");
  client
    .transaction(() => {
      if (applied() > migrations.length) {
        throw new Error(`${client.name} 由更新版本的 Daogou 写入，当前版本无法打开。请先升级 Daogou。`);
      }
      for (const statement of migrations.slice(applied()).flatMap(({ sql }) => sql)) client.exec(statement);
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
  client.pragma("foreign_keys = ON");
}
