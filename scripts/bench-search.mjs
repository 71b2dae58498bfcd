import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./run.mjs";

const outfile = join(root, "node_modules", ".cache", "daogou", "bench-search.mjs");
await build({
  absWorkingDir: root,
  entryPoints: ["tests/bench/search/main.ts"],
  outfile,
  bundle: true,
  format: "esm",
  platform: "node",
  packages: "external",
  alias: { "@": root },
});
await import(pathToFileURL(outfile).href);
