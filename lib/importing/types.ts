import type { Database } from "@/db/connection/database";
import type {
  Device,
  Fit,
  Knowledge,
  KnowledgeKey,
  Order,
  OrderItem,
  Policy,
  Product,
  Promotion,
  Records,
} from "@/db/schema/shop/records";
import { KINDS } from "@/lib/config/source-schema";
import type { Passage } from "@/lib/shop/knowledge/passages";

export { KINDS };
export type Kind = (typeof KINDS)[number];

export const KIND_NAMES: Record<Kind, string> = {
  products: "商品",
  orders: "订单",
  devices: "机型",
  fit: "适配关系",
  policies: "店铺政策",
  knowledge: "知识",
  promotions: "优惠活动",
};

type Patch<T, Key extends keyof T, Apart extends keyof T = never> = Pick<T, Key> &
  Partial<Omit<T, "demo" | Apart>>;

/** Changes to one record, found by its key. An absent field is left alone; null clears it. */
export interface Patches {
  products: Patch<Product, "sku", "attributes"> & {
    attributes?: Record<string, string | null>;
    /** Its stock is limited, to a number not given: a stored count stays, and otherwise none is promised. */
    uncounted?: boolean;
    /** Stored attributes that `attributes` does not name are removed. */
    replaceAttributes?: boolean;
  };
  orders: Patch<Order, "orderNo", "items" | "updatedAt"> & { items?: Partial<OrderItem>[] };
  devices: Patch<Device, "name">;
  fit: Patch<Fit, "sku" | "device">;
  policies: Patch<Policy, "question">;
  knowledge: Patch<Knowledge, "title">;
  promotions: Patch<Promotion, "name", "benefit"> & {
    /** `rate`: the cell said 折, so it is no sum of money. */
    benefit?: number | { rate: number } | null;
  };
}

/** `row` is the number that a spreadsheet shows; in JSON, the record's place from 1. */
export interface Numbered<T> {
  row: number;
  patch: T;
}

export interface Rejection {
  /** 0 when the fault is the whole file's. It may carry a sheet: see table/places.ts. */
  row: number;
  column?: string;
  /** A whole sentence, which names the column too. */
  reason: string;
}

export interface Warning {
  message: string;
  /** The first few rows that it is about, of `count`. */
  rows: number[];
  count: number;
}

export type Warn = (message: string, row?: number) => void;

export interface Progress {
  stage: "reading" | "checking" | "writing";
  done: number;
  total: number;
}

export const AS_ATTRIBUTE = "属性";
export const IGNORED = "忽略";

/** From a file's header to a native column's name, AS_ATTRIBUTE or IGNORED. */
export type Mapping = Record<string, string>;

export interface ImportSource {
  kind: Kind;
  name: string;
  bytes: Uint8Array;
}

/** A sound patch, and what it makes of its record. */
export interface Planned extends Numbered<Patches[Kind]> {
  before: Records[Kind] | undefined;
  after: Records[Kind];
}

export interface ImportOptions {
  dryRun?: boolean;
  skipInvalid?: boolean;
  /** The file holds every product, so those that it lacks are delisted. */
  wholeCatalog?: boolean;
  /** The file holds every attribute of its products, so those that it lacks are removed. */
  replaceAttributes?: boolean;
  /** Corrections to the proposed or kept mapping; `{}` accepts it. Kept once the import succeeds. */
  mapping?: Mapping;
  /** What a document is called and what it is for. A table says so in its own columns. */
  document?: Partial<KnowledgeKey>;
  demo?: boolean;
  /** Added to every time that the file holds. */
  shiftTimesMs?: number;
  onProgress?(progress: Progress): void;
  /** A source's changes to each patch, before it is checked. */
  amend?(patch: Record<string, unknown>): void;
  /** SKUs that `wholeCatalog` leaves alone. */
  spared?: string[];
  /**
   * A source's last word, inside the transaction: false leaves the import a dry run. `absent` would be delisted.
   * With a steward, an unchanged order is not written again.
   */
  steward?(db: Database, planned: Planned[], absent: Product[]): Promise<boolean>;
}

/** What became of one column of the file. */
export interface ColumnUse {
  header: string;
  target: string;
  private: boolean;
  example: string;
}

export interface Counts {
  created: number;
  /** Records that existed and now differ. */
  updated: number;
  unchanged: number;
  delisted: number;
}

/** What one column's stored values become. */
export interface ColumnChanges {
  header: string;
  /** Records in which it changes; `examples` holds the first. */
  count: number;
  examples: { record: string; before: string; after: string }[];
}

/** The first records as they will be stored, in native columns. */
export interface Preview {
  headers: string[];
  rows: string[][];
  /** Every product attribute that the file makes public. */
  attributes: string[];
  /** Those that its products have from before, and that stay public. */
  otherAttributes: string[];
  changes: ColumnChanges[];
}

export interface ImportReport extends Counts {
  /** A dry run reports what a real one would. Unless "accepted", nothing is written and counts are 0. */
  outcome: "accepted" | "refused" | "needs-mapping";
  rejected: Rejection[];
  warnings: Warning[];
  /** Absent when the file could not be read as a table. */
  layout?: { name: string; mappable: boolean; columns: ColumnUse[] };
  preview?: Preview;
  /** In place of `layout` and `preview`, for a file that is one document. */
  document?: { title: string; format: string; passages: Passage[] };
}
