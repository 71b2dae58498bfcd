import type { FileMark } from "@/db/schema/chat/sources";

export type Fetched =
  | { name: string; bytes: Uint8Array; mark: Omit<FileMark, "hash">; writtenAt?: number }
  | "unchanged"
  | "unfinished";
