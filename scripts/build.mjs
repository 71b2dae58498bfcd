// `--skip-pages` leaves Next's build out, for `daogou serve --dev` and for work on the command or widget.
import { ensureInstalled, hasBuildTools, markDone } from "./ensure-current.mjs";
import { runPackage } from "./run.mjs";

if (!hasBuildTools()) ensureInstalled();
await import("./build-command.mjs");
await import("./build-widget.mjs");
if (!process.argv.includes("--skip-pages")) {
  runPackage("next", ["build"]);
  markDone("build");
}
