import type { ZoneClock } from "@/lib/config/time-zone";
import { InputProblem, quoted } from "@/lib/importing/problems";
import { ATTRIBUTE_PREFIX } from "@/lib/importing/records/native-columns";
import { COLUMNS, ITEM_COLUMNS, MASKS, valueIn } from "./columns";
import { oneLine, textOf, tidy } from "./controls";
import type { Draft, RecordKind, ShopRecord } from "./types";

/** An order's items are one cell of a draft, in JSON. Each attribute of a product is a cell of its own. */
export const ITEMS = "商品明细";

/** The inputs of a form's repeating rows. */
export const ROW_HEADERS: Partial<Record<RecordKind, string[]>> = {
  products: ["属性名", "属性值"],
  orders: ITEM_COLUMNS.map(({ header }) => header),
};

export function draftOf(kind: RecordKind, record: ShopRecord, clock: ZoneClock): Draft {
  const draft = Object.fromEntries(
    COLUMNS[kind].map((column) => [column.header, textOf(column, valueIn(record, column.field), clock)]),
  );
  if ("attributes" in record) {
    for (const [name, value] of Object.entries(record.attributes))
      draft[ATTRIBUTE_PREFIX + oneLine(name)] = oneLine(value);
  }
  if ("items" in record) {
    draft[ITEMS] = JSON.stringify(
      record.items.map((item) =>
        ITEM_COLUMNS.map((column) => textOf(column, valueIn(item, column.field), clock)),
      ),
    );
  }
  return draft;
}

/** Takes a shopper's details out of a draft. The masks are for showing only, and no form sends them. */
export function withholdDetails(draft: Draft): { draft: Draft; masks: Draft } {
  const open: Draft = {};
  const masks: Draft = {};
  for (const [header, text] of Object.entries(draft)) {
    const mask = text && MASKS[header]?.(text);
    if (mask) masks[header] = mask;
    else open[header] = text;
  }
  return { draft: open, masks };
}

export function attributesIn(draft: Draft): [name: string, text: string][] {
  return Object.entries(draft)
    .filter(([header]) => header.startsWith(ATTRIBUTE_PREFIX))
    .map(([header, text]) => [header.slice(ATTRIBUTE_PREFIX.length), text]);
}

export function rowsIn(draft: Draft): string[][] {
  return draft[ITEMS] ? JSON.parse(draft[ITEMS]) : attributesIn(draft);
}

function typedRows(kind: RecordKind, form: FormData): string[][] {
  const columns = (ROW_HEADERS[kind] ?? []).map((header) => form.getAll(header).map(tidy));
  return (columns[0] ?? [])
    .map((_, at) => columns.map((texts) => texts[at] ?? ""))
    .filter((row) => row.some(Boolean));
}

/** The cells of a form that differ from what it showed. Throws an InputProblem. */
export function changesIn(kind: RecordKind, form: FormData, shown: Draft): Draft {
  const typed: Draft = {};
  for (const { header } of COLUMNS[kind]) if (form.has(header)) typed[header] = tidy(form.get(header));
  const rows = typedRows(kind, form);
  if (kind === "orders") typed[ITEMS] = JSON.stringify(rows);
  else {
    for (const [name = "", text = ""] of rows) {
      if (!name) throw new InputProblem(`「属性名」：请给${quoted(text)}填上名称，如“颜色”。`);
      if (ATTRIBUTE_PREFIX + name in typed)
        throw new InputProblem(`「属性名」：${quoted(name)}出现了两次，请只保留一个。`);
      typed[ATTRIBUTE_PREFIX + name] = text;
    }
    for (const [name] of attributesIn(shown)) typed[ATTRIBUTE_PREFIX + name] ??= "";
  }
  return Object.fromEntries(Object.entries(typed).filter(([header, text]) => text !== shown[header]));
}
