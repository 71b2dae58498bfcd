// Runs one benchmark written in TypeScript: node scripts/bench.mjs tests/bench/console.ts
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./run.mjs";

// Two folders below the root, as tests/support is, so that the rigs find the package.
const outfile = join(root, "node_modules", ".cache", "daogou-bench.mjs");
await build({
  absWorkingDir: root,
  entryPoints: process.argv.splice(2, 1),
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  alias: { "@": root },
});
await import(pathToFileURL(outfile).href);
