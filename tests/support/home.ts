import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stringify } from "yaml";
import type { ConfigInput } from "@/lib/config/schema";

export const packageRoot = resolve(import.meta.dirname, "../..");

/** A temporary home. It is in basic mode unless `config` names models, and has no encoder unless it names one. */
export function makeHome(config: ConfigInput = {}) {
  const path = mkdtempSync(join(tmpdir(), "daogou-"));
  const write = (file: string, text: string) => {
    mkdirSync(dirname(join(path, file)), { recursive: true });
    writeFileSync(join(path, file), text);
  };
  const configure = (next: ConfigInput) =>
    write("config.yaml", stringify({ models: {}, ...("models" in next && { encoder: "off" }), ...next }));
  configure(config);
  return { path, write, configure, remove: () => rmSync(path, { recursive: true, force: true }) };
}
