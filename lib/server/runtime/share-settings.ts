// Keeps config.yaml, .env and the skills the same in every server's home, by way of the database. A home remembers
// each file as it was last agreed, which tells an edit made here from one made elsewhere.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import PQueue from "p-queue";
import { readSettingFiles, writeSettingFile } from "@/db/chat/setting-files";
import type { Database } from "@/db/connection/database";
import { replaceFile } from "@/lib/config/edit-home";
import { ENV_FILE } from "@/lib/config/live-config";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import { isSettingFile, readSettings, writeSetting } from "@/lib/config/setting-files";
import type { LiveConfig } from "@/lib/config/types";
import { backupPath } from "@/lib/owner/backup/backup";

const AGREED = ".shared-settings.json";

const digest = (text?: string): string | undefined =>
  text === undefined ? undefined : createHash("sha256").update(text).digest("base64url");

interface Home {
  home: string;
  db: Database;
  config: LiveConfig;
}

/** What has to move, and what is agreed once it has. */
async function compare({ home, db, config }: Home) {
  const shared = await readSettingFiles(db);
  const own = readSettings(home);
  const remembered = existsSync(join(home, AGREED)) ? readFileSync(join(home, AGREED), "utf8") : "{}";
  // An empty database has agreed to nothing.
  const before: Record<string, string | undefined> = shared.size > 0 ? JSON.parse(remembered) : {};
  const { problems } = config.current();
  // An emptied config.yaml is a fault only to a process that has seen it filled.
  const isFaulty = (path: string, text?: string): boolean =>
    problems.some(({ file }) => file === path) || (path === CONFIG_FILE && !text?.trim());
  const moves: { path: string; text?: string; to: "database" | "home"; lost?: string }[] = [];
  const agreed: typeof before = {};
  for (const path of [...new Set([...shared.keys(), ...own.keys()])].sort()) {
    if (!isSettingFile(path)) continue;
    const [here, there] = [own.get(path), shared.get(path)];
    agreed[path] = digest(there);
    if (here === there) continue;
    // Only a skill is deleted by deleting its file.
    const isMissing = here === undefined && [CONFIG_FILE, ENV_FILE].includes(path);
    if (isMissing || digest(there) !== before[path])
      moves.push({ path, text: there, to: "home", lost: digest(here) === before[path] ? undefined : here });
    else if (!isFaulty(path, here)) {
      moves.push({ path, text: here, to: "database" });
      agreed[path] = digest(here);
    }
  }
  return { moves, remembered, agreed: JSON.stringify(agreed) };
}

/** Where both sides have changed a file the database's wins, and this home's is kept in backups/. A faulty file stays here. */
async function share(services: Home): Promise<void> {
  const { home, db } = services;

  const exchange = async (tx: Database) => {
    const compared = await compare({ ...services, db: tx });
    for (const { path, text, lost } of compared.moves.filter(({ to }) => to === "home")) {
      if (lost !== undefined) writeSetting(backupPath(home, "replaced-settings"), path, lost);
      if (text === undefined) rmSync(join(home, path));
      else writeSetting(home, path, text);
    }
    for (const { path, text, to } of compared.moves)
      if (to === "database") await writeSettingFile(tx, path, text);
    return compared;
  };
  const seen = await compare(services);
  const { agreed, remembered } = seen.moves[0] ? await db.writeChat("settings", exchange) : seen;
  if (agreed !== remembered) replaceFile(join(home, AGREED), agreed, 0o600);
}

/** Exchanges run one at a time, and all who ask while one runs share the next. */
export function createSettingsSharer(services: Home): () => Promise<void> {
  const queue = new PQueue({ concurrency: 1 });
  let last = Promise.resolve();
  return () => {
    if (services.db.peers.shared && queue.size === 0) last = queue.add(() => share(services));
    return last;
  };
}
