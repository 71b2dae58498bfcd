import { ensureBuilt, ensureInstalled } from "./ensure-current.mjs";

ensureInstalled();
ensureBuilt();
console.error("正在启动…");
// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, "serve");
await import("../bin/daogou.mjs");
