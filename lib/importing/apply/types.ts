import type { Database } from "@/db/connection/database";
import type { Records } from "@/db/schema/shop/records";
import type { Shop } from "@/lib/shop/shop";
import type { Kind, Patches } from "../types";

export interface Merged<K extends Kind> {
  key: string;
  before: Records[K] | undefined;
  /** Keeps `before`'s demo mark. */
  after: Records[K];
}

/** A stored record and what it becomes. */
export type Update<K extends Kind> = Merged<K> & { before: Records[K] };

/** Lays one patch over what is stored, or throws an InputProblem. */
export type Merge<K extends Kind> = (patch: Patches[K], warn: (message: string) => void) => Merged<K>;

/** How one kind of record is found, merged and saved. */
export interface Store<K extends Kind> {
  /** Reads what these patches touch. */
  load(shop: Shop, patches: Patches[K][]): Promise<Merge<K>>;
  save(tx: Database, records: Records[K][], now: number): Promise<void>;
}
