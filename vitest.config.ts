import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // The default on two cores is one, and the server tests mostly wait.
    maxWorkers: 2,
    globalSetup: "tests/support/global-setup.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: "package", include: ["tests/package/**/*.test.ts"] } },
      // Files share their modules, since loading the dictionaries for each would double the run.
      { extends: true, test: { name: "unit", include: ["tests/unit/**/*.test.{ts,tsx}"], isolate: false } },
      // `server` and `live` start the built product, so they need `npm run build` first.
      { extends: true, test: { name: "server", include: ["tests/server/**/*.test.ts"] } },
      { extends: true, test: { name: "live", include: ["tests/live/**/*.test.ts"], fileParallelism: false } },
    ],
  },
});
