import type { Config } from "./schema";

export interface Folders {
  /** The owner's own: configuration, databases and backups. */
  home: string;
  /** Daogou's: migrations, the demo and built files. */
  packageRoot: string;
}

export interface ConfigProblem {
  /** Relative to the home. */
  file: string;
  line?: number;
  message: string;
}

/** A SKILL.md as it lies on disk; the agent decides what it means. */
export interface SkillFile {
  source: "built-in" | "home";
  file: string;
  text: string;
}

/** Everything the owner has set, as of one moment. A turn runs on one snapshot from start to end. */
export interface ConfigSnapshot {
  config: Config;
  /** The home's .env under the process's own environment. */
  env: Record<string, string | undefined>;
  skillFiles: SkillFile[];
  /** Changes whenever any of the above does; reveals no secret. */
  version: string;
  /** Why the files on disk are not the ones in use. */
  problems: ConfigProblem[];
}

export interface LiveConfig {
  /** Checks the files on every call, so an edit applies from the next turn. */
  current(): ConfigSnapshot;
  /** Whether the process's own environment sets a variable, so that .env has no say in it. */
  isSetByProcess(name: string): boolean;
}
