import { mkdirSync } from "node:fs";
import { LRUCache } from "lru-cache";
import { openDatabase, type Place } from "@/db/open-database";
import { createChatState } from "@/lib/chat/chat-state";
import { createPhotoCleaner } from "@/lib/chat/clean-photo";
import { createMeaning } from "@/lib/chat/live-meaning";
import { databaseUrlOf } from "@/lib/config/database-url";
import { watchConfig } from "@/lib/config/live-config";
import { createModels } from "@/lib/models/create-models";
import { createEncoders } from "@/lib/models/encoding/create-encoders";
import { backUpBeforeMigration } from "@/lib/owner/backup/backup";
import type { Auth } from "@/lib/owner/console/types";
import type { HomeOptions } from "@/lib/owner/services";
import { createLog } from "./create-log";
import type { Runtime } from "./runtime";
import { createSettingsSharer } from "./share-settings";

/** Only the command calls this, so Next's bundle never holds a native module. */
export function createRuntime(options: HomeOptions & Pick<Place, "databaseUrl" | "temporary">): Runtime {
  const { home, packageRoot, env = process.env, now = Date.now, temporary } = options;
  // Standard output carries the commands' results.
  const log = options.log ?? createLog(env.LOG_LEVEL ?? "info", process.stderr);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const databaseUrl = options.databaseUrl ?? databaseUrlOf(options, env);
  const backup = !databaseUrl && backUpBeforeMigration(home, packageRoot);
  if (backup) log.info({ backup }, "backed up before migrating");
  const db = openDatabase({ home, packageRoot, databaseUrl, temporary });
  const config = watchConfig(home, packageRoot, env);
  const encoders = createEncoders({ home, packageRoot, config, now });

  let loadedAuth: Promise<Auth> | undefined;
  const auth = (): Promise<Auth> =>
    (loadedAuth ??= import("@/lib/owner/console/create-auth")
      .then(({ createAuth }) => createAuth(db))
      .catch((error) => {
        loadedAuth = undefined;
        throw error;
      }));
  return {
    home,
    packageRoot,
    db,
    config,
    models: createModels({ db, now, log }),
    encoders,
    cleanPhoto: createPhotoCleaner(),
    meaning: createMeaning(db, encoders),
    chat: createChatState(db, now),
    trials: new LRUCache({ max: 8, ttl: 3_600_000, dispose: (trial) => trial.close() }),
    log,
    now,
    auth,
    shareSettings: createSettingsSharer({ home, db, config }),
    openAnother: (other) => createRuntime({ ...other, databaseUrl, temporary: true }),
  };
}
