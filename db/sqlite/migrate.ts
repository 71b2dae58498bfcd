import type Driver from "better-sqlite3";
import type { MigrationMeta } from "drizzle-orm/migrator";
import { tooNew } from "../connection/migrations";

/** Applies the migrations that a file lacks, all or none. `user_version` counts those it has. */
export function migrateDatabase(client: Driver.Database, migrations: MigrationMeta[]): void {
  const applied = (): number => client.pragma("user_version", { simple: true }) as number;
  // Checked before taking the write lock, so that a current file opens while an import holds it.
  if (applied() === migrations.length) return;
  // A migration rebuilds a table by dropping it, which must not cascade; inside a transaction this pragma does nothing.
  client.pragma("foreign_keys = OFF");
  client
    .transaction(() => {
      if (applied() > migrations.length) throw tooNew(client.name);
      for (const statement of migrations.slice(applied()).flatMap(({ sql }) => sql)) client.exec(statement);
      client.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
  client.pragma("foreign_keys = ON");
}
