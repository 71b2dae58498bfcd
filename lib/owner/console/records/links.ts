import { linkTo } from "../paging";
import type { RecordKey, RecordKind } from "./types";

// Keys go in the query, since a SKU or a question may hold any character.
export const recordsPath = (kind: RecordKind, only: RecordKey = {}): string =>
  linkTo(`/admin/data/${kind}`, only);

export const editPath = (kind: RecordKind, key: RecordKey): string => linkTo(`/admin/data/${kind}/edit`, key);

export const newPath = (kind: RecordKind, start: RecordKey = {}): string =>
  linkTo(`/admin/data/${kind}/new`, start);
