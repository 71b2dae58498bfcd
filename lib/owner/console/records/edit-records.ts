import type { Database } from "@/db/connection/database";
import { listSavedChecks, saveCheck } from "@/db/console/saved-checks";
import { deleteDevices, deleteFit } from "@/db/shop/fit";
import { deleteKnowledge, deletePolicies } from "@/db/shop/knowledge";
import { deleteOrders } from "@/db/shop/orders";
import { deleteProducts } from "@/db/shop/products";
import { deletePromotions } from "@/db/shop/promotions";
import { deleteSynonym, type Synonym, saveSynonym } from "@/db/shop/synonyms";
import { zoneClock } from "@/lib/config/time-zone";
import { applyPatches } from "@/lib/importing/apply/apply-patches";
import { InputProblem, quoted, rejectionFrom } from "@/lib/importing/problems";
import { isRequired } from "@/lib/importing/records/native-columns";
import type { Kind, Patches, Warn } from "@/lib/importing/types";
import { offerOf } from "@/lib/shop/catalog/offer";
import { formatYuan } from "@/lib/shop/money";
import type { Shop } from "@/lib/shop/shop";
import { failed, succeeded } from "../forms";
import { COLUMNS, canRename, findRecord, keyColumns, keyOf, MASKS, nameOf, valueIn } from "./columns";
import { changesIn, draftOf, ITEMS } from "./drafts";
import { editPath, recordsPath } from "./links";
import { readPatch } from "./read-patch";
import type { Draft, RecordKey, RecordKind, RecordResult, ShopRecord } from "./types";
import { describeChanges, inFormWords, KIND_WORDING } from "./wording";

/** Lays a patch over the stored record, inside the caller's transaction. Throws an InputProblem. */
async function writePatch(
  shop: Shop,
  kind: RecordKind,
  patch: object,
  warn: Warn,
): Promise<{ record: ShopRecord; created: boolean }> {
  if (kind === "synonyms") {
    const record = patch as Synonym;
    const created = !(await findRecord(shop.db, kind, keyOf(kind, record)));
    await saveSynonym(shop.db, record);
    return { record, created };
  }
  const patches = [{ row: 0, patch: patch as Patches[Kind] }];
  const { rejected, sample, created } = await applyPatches(shop, kind, patches, { warn });
  if (rejected[0]) throw new InputProblem(rejected[0].reason);
  return { record: sample[0] as ShopRecord, created: created > 0 };
}

const REMOVERS: Record<RecordKind, (tx: Database, key: RecordKey) => Promise<unknown>> = {
  products: (tx, { sku = "" }) => deleteProducts(tx, [sku]),
  devices: (tx, { name = "" }) => deleteDevices(tx, [name]),
  fit: (tx, { sku = "", device = "" }) => deleteFit(tx, [{ sku, device }]),
  policies: (tx, { question = "" }) => deletePolicies(tx, [question]),
  knowledge: (tx, { title = "", skus = "", categories = "" }) =>
    deleteKnowledge(tx, [{ title, skus: skus.split("|"), categories: categories.split("|") }]),
  promotions: (tx, { name = "" }) => deletePromotions(tx, [name]),
  orders: (tx, { orderNo = "" }) => deleteOrders(tx, [orderNo]),
  synonyms: (tx, { word = "" }) => deleteSynonym(tx, word),
};

const GONE = "这条记录已经被删除，请返回列表。";

/** Runs `work` as one transaction, which an InputProblem undoes. */
async function attempt(shop: Shop, work: (shop: Shop) => Promise<RecordResult>): Promise<RecordResult> {
  try {
    return await shop.db.writeShop((db) => work({ ...shop, db }));
  } catch (error) {
    return failed(inFormWords(rejectionFrom(error).reason));
  }
}

/** With no `key`, the cells must make a new record. */
async function write(shop: Shop, kind: RecordKind, cells: Draft, key?: object) {
  const notes: string[] = [];
  const note = (message: string) => notes.push(inFormWords(message));
  const patch = { ...readPatch(kind, cells, zoneClock(shop.settings.timeZone), note), ...key };
  const { record, created } = await writePatch(shop, kind, patch, note);
  if (!key && !created) {
    const headers = keyColumns(kind).map(({ header }) => `「${header}」`);
    const name = quoted(nameOf(keyOf(kind, record)));
    throw new InputProblem(`${headers.join("和")}：${name}已经存在。请换一个，或回列表修改原来那条。`);
  }
  const offer = "priceCents" in record && "价格" in cells ? offerOf(record, shop.now()) : undefined;
  if (offer?.listPriceCents) note(`正在促销，顾客看到的是促销价 ${formatYuan(offer.priceCents)}。`);
  return { record, notes: notes.join("") };
}

export function addRecord(shop: Shop, kind: RecordKind, form: FormData): Promise<RecordResult> {
  return attempt(shop, async (shop) => {
    const required = COLUMNS[kind].filter(isRequired).map(({ header }) => [header, ""]);
    const cells = { ...Object.fromEntries(required), ...changesIn(kind, form, {}) };
    const { record, notes } = await write(shop, kind, cells);
    const key = keyOf(kind, record);
    return {
      ...succeeded(`已添加。${notes}`),
      change: { action: `添加${KIND_WORDING[kind].name}`, detail: nameOf(key) },
      next: kind === "products" ? editPath(kind, key) : recordsPath(kind, key.sku ? { sku: key.sku } : {}),
    };
  });
}

function refuseOvertaken(changes: Draft, shown: Draft, stored: Draft): void {
  for (const [header, text] of Object.entries(changes)) {
    const current = stored[header] ?? "";
    if (current === (shown[header] ?? "") || current === text) continue;
    const now = header in MASKS || header === ITEMS ? "" : `，现在是${quoted(current)}`;
    throw new InputProblem(`「${header}」在您打开页面后被改过${now}。为免覆盖，请刷新页面后再改。`);
  }
}

/** Writes only the fields that differ from `shown`, and none that was changed elsewhere since. */
export async function editRecord(
  shop: Shop,
  { kind, key, shown }: { kind: RecordKind; key: RecordKey; shown: Draft },
  form: FormData,
): Promise<RecordResult> {
  const renaming: { to?: ShopRecord } = {};
  const result = await attempt(shop, async (shop) => {
    const changes = changesIn(kind, form, shown);
    const before = await findRecord(shop.db, kind, key);
    if (!before) return failed(GONE);
    if (Object.keys(changes).length === 0) return succeeded("没有改动。");
    const clock = zoneClock(shop.settings.timeZone);
    const stored = draftOf(kind, before, clock);
    refuseOvertaken(changes, shown, stored);

    const renames = canRename(kind) && keyColumns(kind).some(({ header }) => header in changes);
    if (renames) await REMOVERS[kind](shop.db, key);
    const { record, notes } = await (renames
      ? write(shop, kind, { ...stored, ...changes })
      : write(
          shop,
          kind,
          changes,
          Object.fromEntries(Object.keys(key).map((field) => [field, valueIn(before, field)])),
        ));
    if (renames) renaming.to = record;
    const changed = describeChanges(kind, Object.keys(changes), stored, draftOf(kind, record, clock));
    return {
      ...succeeded(`已保存。${notes}`),
      change: { action: `修改${KIND_WORDING[kind].name}`, detail: `${nameOf(key)}：${changed}` },
      next: renames ? editPath(kind, keyOf(kind, record)) : undefined,
    };
  });
  if (renaming.to && (kind === "policies" || kind === "knowledge")) {
    const [[from], [to = ""]] = [Object.values(key), Object.values(keyOf(kind, renaming.to))];
    for (const check of await listSavedChecks(shop.db))
      if (check.policy === from && (!key.skus || key.skus.split("|").includes(check.sku)))
        await saveCheck(shop.db, { ...check, policy: to });
  }
  return result;
}

/** A product or device takes its fit rows with it. */
export function removeRecord(shop: Shop, kind: RecordKind, key: RecordKey): Promise<RecordResult> {
  return attempt(shop, async ({ db }) => {
    if (!(await findRecord(db, kind, key))) return failed(GONE);
    await REMOVERS[kind](db, key);
    return {
      ...succeeded("已删除。"),
      change: { action: `删除${KIND_WORDING[kind].name}`, detail: nameOf(key) },
      next: recordsPath(kind),
    };
  });
}
