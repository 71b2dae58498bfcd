// npm runs this before packing and when installing from git; both must carry a finished build.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ensureBuilt, ensureInstalled } from "./ensure-current.mjs";
import { root } from "./run.mjs";

// `npm ci` is how `npm start` installs, and the build is its next step.
if (process.env.npm_command !== "ci") {
  if (!existsSync(join(root, "node_modules", "esbuild"))) ensureInstalled();
  ensureBuilt();
}
