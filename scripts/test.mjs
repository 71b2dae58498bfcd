import { ensureChromium } from "./ensure-chromium.mjs";
import { ensureBuilt, ensureInstalled } from "./ensure-current.mjs";
import { runPackage } from "./run.mjs";

ensureInstalled();
runPackage("@biomejs/biome", ["check", "--error-on-warnings", "."]);
runPackage("typescript", [], { bin: "tsc" });
ensureBuilt();
await ensureChromium();
runPackage("vitest", ["run", "--project", "unit", "--project", "server"]);
runPackage("@playwright/test", ["test"]);
