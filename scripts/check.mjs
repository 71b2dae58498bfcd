// `npm run check`: everything that needs no build. `npm test` begins with it.
import { ensureInstalled } from "./ensure-current.mjs";
import { runPackage, step } from "./run.mjs";

await step("install", ensureInstalled);
await step("lint", () => runPackage("@biomejs/biome", ["check", "--error-on-warnings", "."]));
await step("unused code", () => runPackage("knip", ["--no-progress"], { bin: "knip" }));
await step("types", () => runPackage("typescript", [], { bin: "tsc" }));
await step("unit tests", () => runPackage("vitest", ["run", "--project", "unit"]));
