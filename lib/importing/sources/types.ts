import type { Notice, StoredRun } from "@/db/chat/sources";
import type { SourceState } from "@/db/schema/chat/sources";
import type { Shop } from "@/lib/shop/shop";
import type { NativeRow } from "../layouts/types";
import type { Counts, Kind, Preview } from "../types";

/** What a run did to one kind of record, or would have done. */
export interface RunPart extends Counts {
  kind: Kind;
  preview?: Preview;
}

export interface RunReport {
  parts: RunPart[];
  /** The first rows that were left out, of `skipped`. */
  problems: string[];
  skipped: number;
  warnings: string[];
  /** Why it failed, or is waiting. */
  message?: string;
  /** Present when more would be delisted than a run may by itself. */
  delisting?: { count: number; of: number; titles: string[] };
}

export type Run = Omit<StoredRun, "report"> & { report: RunReport | null };

export interface RunContext {
  shop: Shop;
  home: string;
  /** Nobody is waiting for this run, so it can afford to wait. */
  unattended: boolean;
  run: StoredRun;
  otherSources: string[];
  /** The run changes these two as it goes, so that what it finished is kept if a later step fails. */
  state: SourceState;
  report: RunReport;
  notices: Notice[];
  /** The value of a variable. Throws an InputProblem if it has none. */
  secret(variable: string): string;
  progress(text: string): void;
  /** Throws if the run has been given up, since another may have read newer data. */
  confirmLive(): Promise<void>;
  wait(ms: number): Promise<void>;
}

/** One product with its variants, or one order with its items, under native headers. */
export interface Pulled {
  id: string;
  /** How the owner knows it. */
  label: string;
  /** None for what shoppers cannot see, such as a draft. */
  rows: Omit<NativeRow, "number">[];
  /** Why it could not be read. What is stored of it then stays as it is. */
  fault?: string;
}

export interface Feed {
  /** All, or those changed since a moment. */
  list(since?: number): Promise<Pulled[]>;
  /** Those of them that still exist. */
  get(ids: string[]): Promise<Pulled[]>;
}

export interface Platform {
  /** The shop's own site. */
  site: string;
  products: Feed;
  /** An item's 平台商品ID cell names its variant, by which it gets that product's code. */
  orders: Feed;
  /** For a platform on which stock changes without marking its product as changed. */
  stock?: {
    /** By variant id, as a 库存 cell. */
    levels(): Promise<Map<string, string>>;
    /** The products that `stock` notices are about. */
    productsOf(ids: string[]): Promise<string[]>;
  };
}
