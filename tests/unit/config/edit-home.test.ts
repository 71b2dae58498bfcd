import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test } from "vitest";
import { editHome, type HomeChanges } from "@/lib/config/edit-home";
import { watchConfig } from "@/lib/config/live-config";
import { makeHome, packageRoot } from "../../support/home";

let home: ReturnType<typeof makeHome>;
let config: ReturnType<typeof watchConfig>;
beforeEach(() => {
  home = makeHome();
  config = watchConfig(home.path, packageRoot, {});
});
afterEach(() => home.remove());

const read = (file: string) => readFileSync(join(home.path, file), "utf8");
const edit = (changes: HomeChanges) => editHome({ home: home.path, config }, changes);
const set = (path: string, value: unknown) => edit({ config: [{ path: path.split("."), value }] });

test("an edit keeps the owner's comments and other keys", () => {
  const before =
    "# 我的设置\n\nshop:\n  name: 旧店 # 店名\n  # 备忘\n  origins: [https://a.example.com]\nmodels: {}\n";
  home.write("config.yaml", before);
  expect(set("shop.name", "新店")).toBeUndefined();
  expect(read("config.yaml")).toBe(before.replace("旧店", "新店"));
  expect(readdirSync(home.path)).toEqual(["config.yaml"]);
});

test("removing a key keeps the comments around it", () => {
  home.write("config.yaml", "# 开头\nretentionDays: 30\n# 中间\nshop:\n  # 说明\n  contact: 微信\n");
  expect(set("retentionDays", undefined)).toBeUndefined();
  expect(set("shop.contact", undefined)).toBeUndefined();
  expect(config.current().config.shop.contact).toBeUndefined();
  expect(read("config.yaml").match(/# .+/g)).toEqual(["# 开头", "# 中间", "# 说明"]);
});

test.each(["", "# 只有注释\n", "shop:\n", "shop: {}\n", "---\n", "\ufeffthinking: show\r\n"])(
  "a file of %j takes a nested key",
  (text) => {
    home.write("config.yaml", text);
    expect(set("shop.contact", undefined)).toBeUndefined();
    expect(set("shop.name", "茶铺")).toBeUndefined();
    expect(config.current()).toMatchObject({ problems: [], config: { shop: { name: "茶铺" } } });
  },
);

test("editing through an alias leaves its source alone", () => {
  home.write("config.yaml", "models:\n  a: &same { provider: ollama, model: one }\n  b: *same\n");
  expect(set("models.b.model", "two")).toBeUndefined();
  expect(config.current().config.models).toMatchObject({ a: { model: "one" }, b: { model: "two" } });
});

test("text that looks like YAML stays text", () => {
  for (const name of ["true", "007", "a: b # c", "*x", "一\nmodels: 1", "null"]) {
    expect(set("shop.name", name)).toBeUndefined();
    expect(config.current().config.shop.name).toBe(name);
  }
});

test("an invalid value writes neither file", () => {
  const before = read("config.yaml");
  expect(edit({ config: [{ path: ["widget", "color"], value: "红" }], env: { KEY: "x" } })).toContain(
    "widget.color",
  );
  expect(read("config.yaml")).toBe(before);
  expect(existsSync(join(home.path, ".env"))).toBe(false);
});

test("a file that is already broken is refused with its line, and left as it is", () => {
  home.write("config.yaml", "shop:\n  nmae: 茶铺\n");
  expect(set("thinking", "off")).toMatch(/config\.yaml 第 2 行.*nmae/);
  expect(read("config.yaml")).toBe("shop:\n  nmae: 茶铺\n");
  home.write(".env", "A=1\nsk-stray-secret\n");
  expect(edit({ env: { B: "2" } })).toMatch(/\.env 第 2 行：每行应写成 名字=值$/);
});

test("a file saved as GBK is not rewritten", () => {
  writeFileSync(join(home.path, "config.yaml"), Buffer.from([0x23, 0x20, 0xb5, 0xea, 0xc3, 0xfb, 0x0a]));
  expect(set("thinking", "off")).toContain("UTF-8");
});

test(".env keeps its other lines, and becomes private", () => {
  home.write(".env", '# 注释\nexport KEY=old\nPEM="a\nKEY=inside\nb"\nKEY=older\nGONE=1\nLAST=z');
  expect(edit({ env: { KEY: "new", GONE: undefined } })).toBeUndefined();
  expect(read(".env")).toBe(`# 注释\nPEM="a\nKEY=inside\nb"\nLAST=z\nKEY='new'\n`);
  if (process.platform !== "win32") expect(statSync(join(home.path, ".env")).mode & 0o777).toBe(0o600);
});

test("any value reads back exactly, or is refused with nothing changed", () => {
  const unit = fc.constantFrom(..."an'\"`\\#$= \n密😀");
  fc.assert(
    fc.property(fc.string({ unit }), (value) => {
      home.write(".env", "KEY=old\nOTHER='kept'\n");
      const refusal = edit({ env: { KEY: value } });
      const { env, problems } = watchConfig(home.path, packageRoot, {}).current();
      expect({ env, problems }).toEqual({
        env: { KEY: refusal ? "old" : value, OTHER: "kept" },
        problems: [],
      });
      if (!/['\n]/.test(value)) expect(refusal).toBeUndefined();
    }),
    { numRuns: 60 },
  );
});
