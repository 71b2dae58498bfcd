import { mkdirSync } from "node:fs";
import { claimHome } from "@/db/connection/database-files";
import { readPort } from "@/lib/server/listen";
import { startServer } from "@/lib/server/start-server";
import { WORDING } from "@/lib/server/wording";
import { home, openHome } from "../open-home";

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const port = readPort(process.env.PORT || "3000");
  // Before the home is opened, since that may migrate it.
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const release = claimHome(home);
  if (!release) throw new Error(WORDING.homeInUse(home));
  process.once("exit", release);
  await startServer(openHome(), { host: process.env.HOST || "127.0.0.1", port, dev });
}
