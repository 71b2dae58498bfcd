import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parseDocument } from "yaml";
import { deleteDemoRows } from "@/db/demo-rows";
import { deleteSynonym, listSynonyms } from "@/db/synonyms";
import { editHome } from "@/lib/config/edit-home";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import type { Runtime } from "@/lib/runtime/runtime";

const SHOP_NAME = ["shop", "name"];

function forgetStarterName(runtime: Runtime, starterFile: string): void {
  const starter = parseDocument(readFileSync(starterFile, "utf8")).getIn(SHOP_NAME);
  // A config.yaml that cannot be edited keeps the name, and the checklist still asks for a new one.
  if (runtime.config.current().config.shop.name === starter)
    editHome(runtime, { config: [{ path: SHOP_NAME, value: "本店" }] });
}

/** Removes the demo, and with its orders its sample sign-in. Whatever the owner has changed stays. */
export async function removeDemo(runtime: Runtime, { keepDevices }: { keepDevices: boolean }): Promise<void> {
  const { db, packageRoot } = runtime;
  const folder = join(packageRoot, "db", "demo");
  const starters = new Map(
    parse(readFileSync(join(folder, "synonyms.csv")), { from: 2 }) as [string, string][],
  );
  await db.writeShop(async (tx) => {
    await deleteDemoRows(tx, keepDevices);
    for (const { word, meaning } of await listSynonyms(tx)) {
      if (starters.get(word) === meaning) await deleteSynonym(tx, word);
    }
  });
  forgetStarterName(runtime, join(folder, CONFIG_FILE));
}
