import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell takes much less processor time than the whole browser.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "chrome.exe",
  "msedge.exe",
];

/** @returns {string | undefined} The browser named by CHROMIUM_PATH, or else the first on PATH. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return (
    process.env.CHROMIUM_PATH ||
    NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}
