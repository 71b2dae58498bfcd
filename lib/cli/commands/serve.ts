import { mkdirSync } from "node:fs";
import { claimHome } from "@/db/sqlite/files";
import { databaseUrlOf } from "@/lib/config/database-url";
import { readPort } from "@/lib/server/listen";
import { startServer } from "@/lib/server/start-server";
import { WORDING } from "@/lib/server/wording";
import { home, openHome, packageRoot } from "../open-home";

/** A database that is started beside the server may come up after it. */
const DATABASE_WAIT_MS = 30_000;

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const port = readPort(process.env.PORT || "3000");
  // Before the home is opened, since that may migrate it.
  mkdirSync(home, { recursive: true, mode: 0o700 });
  // Servers on one PostgreSQL may share a home.
  if (!databaseUrlOf({ home, packageRoot })) {
    const release = claimHome(home);
    if (!release) throw new Error(WORDING.homeInUse(home));
    process.once("exit", release);
  }
  await startServer(await openHome(DATABASE_WAIT_MS), { host: process.env.HOST || "127.0.0.1", port, dev });
}
