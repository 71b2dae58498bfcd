import type { Database } from "@/db/connection/database";
import type { Records } from "@/db/schema/shop/records";
import { listDevices, listFit } from "@/db/shop/fit";
import { knowledgePages, listPolicies } from "@/db/shop/knowledge";
import { listPromotions } from "@/db/shop/promotions";
import { zoneClock } from "@/lib/config/time-zone";
import type { Shop } from "@/lib/shop/shop";
import { csvFile, csvLines } from "./csv-output";
import { orderPages, productPages } from "./record-pages";
import { nativeHeaders, nativeRows } from "./records/write-rows";
import type { Kind } from "./types";

async function* pagesOf(db: Database, kind: Kind): AsyncGenerator<Records[Kind][]> {
  if (kind === "products") yield* productPages(db);
  else if (kind === "orders") yield* orderPages(db);
  else if (kind === "devices") yield listDevices(db);
  else if (kind === "policies") yield listPolicies(db);
  else if (kind === "knowledge") yield* knowledgePages(db);
  else if (kind === "promotions") yield listPromotions(db);
  else for await (const page of productPages(db)) yield listFit(db, { skus: page.map(({ sku }) => sku) });
}

async function attributeNames(db: Database): Promise<string[]> {
  const names = new Set<string>();
  for await (const page of productPages(db)) {
    for (const name of page.flatMap(({ attributes }) => Object.keys(attributes))) names.add(name);
  }
  return [...names].sort();
}

/** Everything of one kind as native CSV, piece by piece. */
export async function* exportCsv({ db, settings }: Shop, kind: Kind): AsyncGenerator<string> {
  const attributes = kind === "products" ? await attributeNames(db) : [];
  const clock = zoneClock(settings.timeZone);
  yield csvFile([nativeHeaders(kind, attributes)]);
  for await (const page of pagesOf(db, kind)) {
    yield csvLines(page.flatMap((record) => nativeRows(kind, record, attributes, clock)));
  }
}
