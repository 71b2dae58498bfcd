import { ensureChromium } from "./ensure-chromium.mjs";
import { ensureBuilt } from "./ensure-current.mjs";
import { runPackage, step } from "./run.mjs";

await import("./check.mjs");
await step("build", ensureBuilt);
await step("server tests", () => runPackage("vitest", ["run", "--project", "server"]));
await step("browser", ensureChromium);
await step("browser tests", () => runPackage("@playwright/test", ["test"]));
