import type { Records } from "@/db/schema/shop/records";
import { InputProblem } from "../problems";
import { isRequired, NATIVE_COLUMNS } from "../records/native-columns";
import type { Kind } from "../types";

const none = (...fields: string[]) => Object.fromEntries(fields.map((field) => [field, null]));

const DEFAULTS: Record<Kind, object> = {
  products: {
    ...none("stock", "category", "brand", "description", "imageUrl", "url", "styleCode", "variant"),
    ...none("salePriceCents", "saleStartsAt", "saleEndsAt", "platformId"),
    listed: true,
    universal: false,
    provides: [],
    requires: [],
  },
  orders: {
    ...none("placedAt", "customerId", "recipient", "phone", "address", "paidCents", "carrier", "trackingNo"),
    ...none("shippedAt", "expectedAt", "deliveredAt", "afterSales"),
    items: [],
    events: [],
    updatedAt: 0,
  },
  devices: { brand: null, aliases: [] },
  fit: { note: null },
  policies: {},
  knowledge: none("startsAt", "endsAt"),
  promotions: {
    ...none("thresholdCents", "benefit", "startsAt", "endsAt", "code", "note"),
    skus: [],
    categories: [],
    stackable: false,
  },
};

/** The record that results from `fields`; a new one must bring every required field. */
export function overlay<K extends Kind>(kind: K, before: Records[K] | undefined, fields: object): Records[K] {
  const after: Record<string, unknown> = { ...(before ?? { ...DEFAULTS[kind], demo: false }) };
  for (const [field, value] of Object.entries(fields)) if (value !== undefined) after[field] = value;
  const missing = NATIVE_COLUMNS[kind].filter(
    (column) => isRequired(column) && after[column.field] === undefined,
  );
  if (missing.length > 0) {
    throw new InputProblem(
      `这是一条新记录，必须有${missing.map(({ header }) => `「${header}」`).join("和")}。`,
    );
  }
  return after as unknown as Records[K];
}
