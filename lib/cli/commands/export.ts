import { pipeline } from "node:stream/promises";
import { exportCsv } from "@/lib/importing/export-csv";
import type { Kind } from "@/lib/importing/types";
import { shopOf } from "@/lib/shop/shop";
import { openHome } from "../open-home";

export async function exportCommand(kind: Kind): Promise<void> {
  try {
    await pipeline(exportCsv(shopOf(await openHome()), kind), process.stdout);
  } catch (error) {
    // The reader has seen enough, as with `| head`.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}
