import { appendFileSync, cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { deleteProducts, hasEverHeldProducts, listProducts } from "@/db/shop/products";
import { shopContents } from "@/db/shop/shop-meta";
import { loadDemoIfNew } from "@/lib/importing/demo/load-demo";
import { importFile } from "@/lib/importing/import-file";
import { packageRoot } from "../../../support/home";
import { openTestRuntime } from "../../../support/runtime";

let opened: ReturnType<typeof openTestRuntime>;
beforeEach(() => {
  opened = openTestRuntime();
});
afterEach(() => opened.close());

const skus = async () => (await listProducts(opened.db, { limit: 1000 })).map(({ sku }) => sku);

it("loads once, and not again after the owner has deleted everything", async () => {
  const { runtime, db } = opened;
  expect((await Promise.all([loadDemoIfNew(runtime), loadDemoIfNew(runtime)])).sort()).toEqual([false, true]);
  await db.writeShop(async (tx) => deleteProducts(tx, await skus()));
  expect(await loadDemoIfNew(runtime)).toBe(false);
  expect(await skus()).toEqual([]);
});

it("leaves a home with the owner's products alone", async () => {
  const bytes = Buffer.from("商品编码,商品名称,价格\nT1,龙井,88\n");
  await importFile(opened.shop, { kind: "products", name: "tea.csv", bytes }, {});
  expect(await loadDemoIfNew(opened.runtime)).toBe(false);
  expect(await skus()).toEqual(["T1"]);
});

it("writes a starter configuration that leaves the model to be found", async () => {
  rmSync(join(opened.home.path, "config.yaml"));
  await loadDemoIfNew(opened.runtime);
  const { config, problems } = opened.runtime.config.current();
  expect(problems).toEqual([]);
  expect(config).toMatchObject({ shop: { name: "岩鹭影具" }, thinking: "show" });
  expect(config.models).toBeUndefined();
});

it("keeps the owner's configuration", async () => {
  const read = () => readFileSync(join(opened.home.path, "config.yaml"), "utf8");
  const before = read();
  await loadDemoIfNew(opened.runtime);
  expect(read()).toBe(before);
});

it("loads nothing when one of its files is damaged", async () => {
  const copy = join(opened.home.path, "package");
  cpSync(join(packageRoot, "db/demo"), join(copy, "db/demo"), { recursive: true });
  appendFileSync(join(copy, "db/demo/fit.csv"), "YL-CG102,索尼 A7R5,说不准,\n");
  await expect(loadDemoIfNew({ ...opened.runtime, packageRoot: copy })).rejects.toThrow("fit.csv");
  expect(await hasEverHeldProducts(opened.db)).toBe(false);
  expect((await shopContents(opened.db)).devices).toBe(false);
});
