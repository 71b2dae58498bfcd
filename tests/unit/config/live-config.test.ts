import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { watchConfig } from "@/lib/config/live-config";
import { parseConfig } from "@/lib/config/parse-config";
import { makeHome, packageRoot } from "../../support/home";

let home: ReturnType<typeof makeHome>;
beforeEach(() => {
  home = makeHome({ shop: { name: "甲店" } });
});
afterEach(() => home.remove());

const watch = (env = {}) => watchConfig(home.path, packageRoot, env);

test("every key is optional, and only an absent `models` asks for discovery", () => {
  expect(parseConfig("")).toMatchObject({
    config: { thinking: "indicator", limits: { messagesPerMinute: 20 } },
  });
  expect(parseConfig("shop:\nroles:\n")).not.toHaveProperty("config.models");
  expect(parseConfig("models: {}")).toHaveProperty("config.models", {});
  expect(parseConfig("thinking: off")).toHaveProperty("config.thinking", "off");
});

test("an edit applies at the next reading and changes the version", () => {
  const config = watch();
  const before = config.current();
  expect(config.current()).toBe(before);
  home.configure({ shop: { name: "乙店" } });
  expect(config.current().config.shop.name).toBe("乙店");
  expect(config.current().version).not.toBe(before.version);
});

test.each([
  ["shop:\n  name: 乙店\nthinking: loud\n", 3, "thinking"],
  ["shop:\n  name: 乙店\n  orgins: []\n", 3, "orgins"],
  ["shop:\n  name: [乙店\nmodels: {}\n", 3, "YAML"],
  ["models: {}\nroles:\n  default: cloud\n", 3, "cloud"],
  ["shop:\n  origins: [shop.example.com]\n", 2, "https://"],
])("a bad edit keeps the last good configuration and names line and cause: %j", (text, line, cause) => {
  const config = watch();
  const good = config.current();
  home.write("config.yaml", text);
  expect(config.current()).toMatchObject({
    version: good.version,
    config: { shop: { name: "甲店" } },
    problems: [{ file: "config.yaml", line, message: expect.stringContaining(cause) }],
  });
  home.configure({ shop: { name: "丙店" } });
  expect(config.current()).toMatchObject({ config: { shop: { name: "丙店" } }, problems: [] });
});

test("a file that is bad from the start contacts no model", () => {
  home.write("config.yaml", "models: [");
  expect(watch().current().config.models).toEqual({});
});

test("a key pasted where its variable's name belongs is not repeated in the report", () => {
  const result = parseConfig("models:\n  a: { provider: ollama, model: m, apiKeyEnv: sk-secret-123 }");
  expect(result).toHaveProperty("problems.0.line", 2);
  expect(JSON.stringify(result)).not.toContain("sk-secret");
});

test(".env is live, lies under the real environment, and survives a bad line", () => {
  home.write(".env", "\ufeffA=1\r\nB=2\r\n");
  const config = watch({ B: "outer" });
  expect(config.current().env).toEqual({ A: "1", B: "outer" });
  home.write(".env", "A=3\nsk-secret\n");
  expect(config.current()).toMatchObject({ env: { A: "1" }, problems: [{ file: ".env", line: 2 }] });
  rmSync(join(home.path, ".env"));
  expect(config.current().env).toEqual({ B: "outer" });
});

test("a skill that is added or removed is noticed", () => {
  const config = watch();
  const own = () => config.current().skillFiles.filter(({ source }) => source === "home");
  expect(own()).toEqual([]);
  home.write("skills/gifts/SKILL.md", "text");
  expect(own()).toEqual([{ source: "home", file: "skills/gifts/SKILL.md", text: "text" }]);
  rmSync(join(home.path, "skills"), { recursive: true });
  expect(own()).toEqual([]);
});

test("a file that is emptied or removed leaves the last good configuration in use, until it says {}", () => {
  const config = watch();
  config.current();
  home.write("config.yaml", "");
  expect(config.current()).toMatchObject({
    config: { shop: { name: "甲店" } },
    problems: [{ file: "config.yaml" }],
  });
  rmSync(join(home.path, "config.yaml"));
  expect(config.current().config.shop.name).toBe("甲店");
  home.write("config.yaml", "{}");
  expect(config.current()).toMatchObject({ config: { shop: { name: "本店" } }, problems: [] });
});
