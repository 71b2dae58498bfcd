// A home's settings as files, to be carried to another.

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "./edit-home";
import { ENV_FILE, listSkillFiles } from "./live-config";
import { CONFIG_FILE } from "./parse-config";

/** The texts of a home's config.yaml, .env and skills, by path. */
export function readSettings(home: string): Map<string, string> {
  const present = [CONFIG_FILE, ENV_FILE, ...listSkillFiles(home)].filter((file) =>
    existsSync(join(home, file)),
  );
  return new Map(present.map((file) => [file, readFileSync(join(home, file), "utf8")]));
}

/** Whether a path from elsewhere is one that may be written under a home. */
export const isSettingFile = (path: string): boolean =>
  /^(?:config\.yaml|\.env|skills\/(?!\.\.?\/)[^/\\]+\/SKILL\.md)$/.test(path);

export function writeSetting(home: string, path: string, text: string): void {
  mkdirSync(dirname(join(home, path)), { recursive: true, mode: 0o700 });
  replaceFile(join(home, path), text, path === ENV_FILE ? 0o600 : undefined);
}
