import { createRequire } from "node:module";
import type Driver from "better-sqlite3";

// Version 13 carries its binaries but crashes on Node 20, so that Node gets version 12, which is compiled on install.
const name = Number.parseInt(process.versions.node, 10) >= 22 ? "better-sqlite3" : "better-sqlite3-node20";

export const Sqlite: typeof Driver = createRequire(import.meta.url)(name);
