import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { parseDocument } from "yaml";
import { deleteDemoRows } from "@/db/demo-rows";
import { deleteSynonym, listSynonyms } from "@/db/synonyms";
import { CONFIG_FILE } from "@/lib/config/parse-config";
import type { Runtime } from "@/lib/runtime/runtime";

const SHOP_NAME = ["shop", "name"];

const readYaml = (file: string) => parseDocument(readFileSync(file, "utf8"));

function forgetStarterName(configFile: string, starterFile: string): void {
  if (!existsSync(configFile)) return;
  const config = readYaml(configFile);
  if (config.errors.length > 0 || config.getIn(SHOP_NAME) !== readYaml(starterFile).getIn(SHOP_NAME)) return;
  // Set, not deleted, so that the comments around it stay.
  config.setIn(SHOP_NAME, config.createNode("本店"));
  writeFileSync(configFile, config.toString());
}

/** Removes the demo, and with its orders its sample sign-in. Whatever the owner has changed stays. */
export async function removeDemo(
  { db, home, packageRoot }: Runtime,
  { keepDevices }: { keepDevices: boolean },
): Promise<void> {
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
  forgetStarterName(join(home, CONFIG_FILE), join(folder, CONFIG_FILE));
}
