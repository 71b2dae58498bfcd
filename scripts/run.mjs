import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const root = dirname(import.meta.dirname);

/**
 * Runs an installed package's command with this Node, so that no shell is involved, and exits if it fails.
 * @param {string} packageName
 * @param {string[]} args
 * @param {{ bin?: string, env?: Record<string, string> }} [options]
 */
export function runPackage(packageName, args, { bin, env } = {}) {
  const folder = join(root, "node_modules", packageName);
  const bins = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin;
  const script = typeof bins === "string" ? bins : bins[bin ?? Object.keys(bins)[0]];
  const { status } = spawnSync(process.execPath, [join(folder, script), ...args], {
    cwd: root,
    stdio: "inherit",
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs one step and prints how long it took.
 * @param {string} name
 * @param {() => unknown} work
 */
export async function step(name, work) {
  const started = performance.now();
  await work();
  console.log(`== ${name}: ${Math.round((performance.now() - started) / 1000)} s`);
}
