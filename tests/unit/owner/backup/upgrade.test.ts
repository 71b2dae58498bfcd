import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { afterEach, beforeEach, expect, test } from "vitest";
import { readStoredValue, writeStoredValue } from "@/db/chat/stored-values";
import { createBackup } from "@/lib/owner/backup/backup";
import { restoreBackup } from "@/lib/owner/backup/restore";
import { createRuntime } from "@/lib/server/runtime/create-runtime";
import { makeHome, packageRoot } from "../../../support/home";

let home: ReturnType<typeof makeHome>;
let newer: ReturnType<typeof makeHome>;
const open = (root: string) =>
  createRuntime({ home: home.path, packageRoot: root, env: {}, log: pino({ enabled: false }) }).db;

/** Makes `newer` a later release, with one more migration. */
function release(sql: string) {
  const folder = join(newer.path, "db/migrations");
  cpSync(join(packageRoot, "db/migrations"), folder, { recursive: true });
  const journal = JSON.parse(readFileSync(join(folder, "chat/meta/_journal.json"), "utf8"));
  journal.entries.push({ ...journal.entries.at(-1), tag: "later" });
  writeFileSync(join(folder, "chat/meta/_journal.json"), JSON.stringify(journal));
  writeFileSync(join(folder, "chat/later.sql"), sql);
}

async function storedValue(root: string) {
  const db = open(root);
  return readStoredValue(db, "mark").finally(() => db.close());
}

beforeEach(async () => {
  [home, newer] = [makeHome(), makeHome()];
  const db = open(packageRoot);
  await writeStoredValue(db, "mark", "old");
  db.close();
});
afterEach(() => {
  home.remove();
  newer.remove();
});

test("a backup is taken before a migration; the older program refuses the newer file, and that backup leads back", async () => {
  release(`UPDATE stored_values SET value = '"new"'`);
  expect(await storedValue(newer.path)).toBe("new");
  expect(await storedValue(newer.path)).toBe("new");
  const backups = readdirSync(join(home.path, "backups"));
  expect(backups).toEqual([expect.stringMatching(/^before-upgrade-.*\.tar\.gz$/)]);

  expect(() => open(packageRoot)).toThrow("更新版本");
  expect(() => restoreBackup(home.path, createBackup(home.path), packageRoot)).toThrow("更新版本");
  restoreBackup(home.path, join(home.path, "backups", backups[0]), packageRoot);
  expect(await storedValue(packageRoot)).toBe("old");
});

test("a migration that fails changes nothing", async () => {
  release("DELETE FROM stored_values;--> statement-breakpoint\nNOT SQL");
  expect(() => open(newer.path)).toThrow("syntax error");
  expect(await storedValue(packageRoot)).toBe("old");
});
