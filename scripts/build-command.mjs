import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./run.mjs";

rmSync(join(root, "dist"), { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: [
    "lib/cli/main.ts",
    "lib/cli/import-worker.ts",
    "lib/cli/source-worker.ts",
    "lib/cli/encoder-worker.ts",
  ],
  outdir: "dist",
  bundle: true,
  charset: "utf8",
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
});
