import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findChromium } from "./find-chromium.mjs";
import { root } from "./run.mjs";

const succeeds = (/** @type {string} */ command, /** @type {string[]} */ ...args) =>
  spawnSync(command, args, { stdio: "inherit" }).status === 0;

/** Uses the machine's Chromium, else Debian's where it may be installed, else Playwright's own. */
export async function ensureChromium() {
  const { chromium } = await import("@playwright/test");
  if (findChromium() || existsSync(chromium.executablePath())) return;
  console.log("Installing Chromium for the browser tests…");
  const byApt =
    process.getuid?.() === 0 &&
    succeeds("apt-get", "update") &&
    succeeds("apt-get", "install", "-y", "chromium-headless-shell", "fonts-noto-cjk") &&
    findChromium();
  if (
    byApt ||
    succeeds(process.execPath, join(root, "node_modules/playwright/cli.js"), "install", "chromium")
  )
    return;
  console.error(
    "No Chromium could be installed. Install Chrome, Chromium or Edge, and put its path in CHROMIUM_PATH.",
  );
  process.exit(1);
}
