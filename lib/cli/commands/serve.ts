import { readPort } from "@/lib/server/listen";
import { startServer } from "@/lib/server/start-server";
import { openHome } from "../open-home";

export async function serve({ dev = false }: { dev?: boolean }): Promise<void> {
  const port = readPort(process.env.PORT || "3000");
  await startServer(openHome(), { host: process.env.HOST || "127.0.0.1", port, dev });
}
