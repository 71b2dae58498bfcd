import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { checkWidget, LOADER_LIMIT, PANEL_LIMIT } from "@/scripts/widget-limits.mjs";

const incompressible = (bytes) => randomBytes(bytes).toString("base64");

it("fails the build past either size limit", () => {
  expect(
    checkWidget({ loader: incompressible(2000), panel: incompressible(45_000) }).panelBytes,
  ).toBeGreaterThan(45_000);
  expect(() => checkWidget({ loader: incompressible(LOADER_LIMIT), panel: "" })).toThrow(
    /loader is \d+ bytes/,
  );
  expect(() => checkWidget({ loader: "", panel: incompressible(PANEL_LIMIT) })).toThrow(/panel is \d+ bytes/);
});

it("fails the build on a regex lookbehind, and lets a named group pass", () => {
  expect(() => checkWidget({ loader: "", panel: 'new RegExp("(?<!a)b")' })).toThrow(/lookbehind/);
  expect(() => checkWidget({ loader: "/(?<name>a)/", panel: "" })).not.toThrow();
});
