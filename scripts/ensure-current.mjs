// Runs before anything is installed, so it imports only from Node itself.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./run.mjs";

const BUILD_INPUTS = [
  "app",
  "db",
  "lib",
  "public",
  "scripts",
  "next.config.mjs",
  "postcss.config.mjs",
  "package-lock.json",
];

/** @param {string[]} paths Files or folders under the root. */
function fingerprint(paths) {
  const hash = createHash("sha256");
  const add = (/** @type {string} */ path) => {
    const stat = statSync(join(root, path), { throwIfNoEntry: false });
    if (stat?.isDirectory()) for (const name of readdirSync(join(root, path)).sort()) add(`${path}/${name}`);
    else if (stat) hash.update(path).update(readFileSync(join(root, path)));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

/** Where each step leaves word of the inputs that it last ran on. Every build empties dist, so a partial one leaves none. */
const STAMPS = {
  install: {
    file: "node_modules/.daogou-installed",
    inputs: () => `${process.versions.modules}:${fingerprint(["package-lock.json"])}`,
  },
  build: { file: "dist/.built", inputs: () => fingerprint(BUILD_INPUTS) },
};

/** @param {keyof typeof STAMPS} step */
export function markDone(step) {
  writeFileSync(join(root, STAMPS[step].file), STAMPS[step].inputs());
}

export const hasBuildTools = () => existsSync(join(root, "node_modules", "esbuild"));

/**
 * Runs a step unless it has already run on the same inputs. Progress goes to standard error, which leaves
 * `npm pack --json` readable.
 * @param {keyof typeof STAMPS} step
 * @param {{ doing: string, current: string, failed: string, commands: string[][], env?: object }} how
 */
function runOnce(step, { doing, current, failed, commands, env }) {
  const file = join(root, STAMPS[step].file);
  if (existsSync(file) && readFileSync(file, "utf8") === STAMPS[step].inputs()) return console.error(current);
  console.error(doing);
  for (const args of commands) {
    const { status } = spawnSync(process.execPath, args, {
      cwd: root,
      stdio: ["inherit", 2, 2],
      env: { ...process.env, ...env },
    });
    if (status === 0) continue;
    console.error(`\n${failed}`);
    process.exit(status ?? 1);
  }
  markDone(step);
}

export function ensureInstalled() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(
      `Daogou 需要 Node.js 20.19 或更新的版本，当前是 ${process.versions.node}。请到 https://nodejs.org 下载安装。`,
    );
    process.exit(1);
  }
  const npm = process.env.npm_execpath;
  if (!npm) {
    console.error("请通过 npm 运行，例如 npm start。");
    process.exit(1);
  }
  // Only Node 20 needs an install script, to compile SQLite. Headers beside Node spare it a download.
  const compiles = major < 22;
  const prefix = dirname(dirname(process.execPath));
  const hasHeaders = existsSync(join(prefix, "include", "node", "node.h"));
  runOnce("install", {
    doing: "正在安装依赖，第一次需要几分钟…",
    current: "依赖已是最新",
    failed: `安装依赖失败，原因见上方。请检查网络${compiles ? "；如果是编译失败，请改用 Node.js 22 或更新的版本，或先安装 Python 3 和 C++ 编译器" : ""}，再重新运行。`,
    commands: [
      [npm, "ci", "--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"],
      ...(compiles ? [[npm, "rebuild", "better-sqlite3-node20"]] : []),
    ],
    env: { JOBS: "max", ...(hasHeaders && { npm_config_nodedir: process.env.npm_config_nodedir ?? prefix }) },
  });
}

export function ensureBuilt() {
  runOnce("build", {
    doing: "正在构建，大约需要一两分钟…",
    current: "构建已是最新",
    failed: "构建失败，原因见上方。",
    commands: [[join(root, "scripts", "build.mjs")]],
  });
}
