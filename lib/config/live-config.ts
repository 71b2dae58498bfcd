import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { CONFIG_FILE, parseConfig } from "./parse-config";
import { configSchema } from "./schema";
import type { ConfigProblem, ConfigSnapshot, LiveConfig, SkillFile } from "./types";

export const ENV_FILE = ".env";

export function listSkillFiles(root: string): string[] {
  const folder = join(root, "skills");
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isFile())
    .map(({ name }) => `skills/${name}/SKILL.md`)
    .sort();
}

function readText(root: string, file: string, problems: ConfigProblem[]): string | undefined {
  try {
    // Unlike Buffer, TextDecoder drops the BOM that Notepad writes.
    return new TextDecoder().decode(readFileSync(join(root, file)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return "";
    problems.push({ file, message: `无法读取（${code}）` });
    return undefined;
  }
}

function readSkills(root: string, source: SkillFile["source"], problems: ConfigProblem[]): SkillFile[] {
  return listSkillFiles(root).map((file) => ({ source, file, text: readText(root, file, problems) ?? "" }));
}

function unreadableEnvLines(text: string): ConfigProblem[] {
  const withoutQuoted = text.replace(/=\s*(["'`])[\s\S]*?\1/g, (value) => `=${value.replace(/[^\n]/g, "")}`);
  return withoutQuoted
    .split("\n")
    .flatMap((line, index) =>
      /^\s*(#|$|(export\s+)?[\w.-]+\s*=)/.test(line)
        ? []
        : { file: ENV_FILE, line: index + 1, message: "每行应写成 名字=值" },
    );
}

/** Follows a home's config.yaml, .env and skills. A file that turns bad leaves its last good reading in use. */
export function watchConfig(
  home: string,
  packageRoot: string,
  processEnv: ConfigSnapshot["env"],
): LiveConfig {
  const builtInSkills = readSkills(packageRoot, "built-in", []);
  // With no good reading yet, nothing is contacted: the owner may have meant another model than Ollama's.
  let config = configSchema.parse({ models: {} });
  let fileEnv: ConfigSnapshot["env"] = {};
  let snapshot: ConfigSnapshot | undefined;
  let seen = "";
  let wasWritten = false;

  const load = (): ConfigSnapshot => {
    const problems: ConfigProblem[] = [];
    const configText = readText(home, CONFIG_FILE, problems);
    // An editor's save may leave the file empty or absent for a moment.
    const isEmptied = wasWritten && configText?.trim() === "";
    wasWritten ||= !!configText?.trim();
    if (isEmptied)
      problems.push({
        file: CONFIG_FILE,
        message: "文件是空的或不见了。要全部改回默认设置，请在里面写上 {}",
      });
    const parsed = configText === undefined || isEmptied ? { problems: [] } : parseConfig(configText);
    if ("config" in parsed) config = parsed.config;
    else problems.push(...parsed.problems);

    const envText = readText(home, ENV_FILE, problems);
    const envProblems = unreadableEnvLines(envText ?? "");
    if (envText !== undefined && envProblems.length === 0) fileEnv = { ...parseEnv(envText) };
    problems.push(...envProblems);

    const skillFiles = [...builtInSkills, ...readSkills(home, "home", problems)];
    const version = createHash("sha256")
      .update(JSON.stringify([config, fileEnv, skillFiles]))
      .digest("hex")
      .slice(0, 8);
    return { config, env: { ...fileEnv, ...processEnv }, skillFiles, version, problems };
  };

  return {
    isSetByProcess: (name) => processEnv[name] !== undefined,
    current() {
      const stamp = [CONFIG_FILE, ENV_FILE, ...listSkillFiles(home)]
        .map((file) => {
          const stat = statSync(join(home, file), { throwIfNoEntry: false });
          return `${file}:${stat?.ino}:${stat?.size}:${stat?.ctimeMs}`;
        })
        .join();
      if (!snapshot || stamp !== seen) snapshot = load();
      seen = stamp;
      return snapshot;
    },
  };
}
