import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterEach, beforeEach, expect, test } from "vitest";
import { runDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import { manyProducts } from "../support/importing";

let home: ReturnType<typeof makeHome>;
beforeEach(() => {
  home = makeHome();
});
afterEach(() => home.remove());

function importProducts(content: string, ...flags: string[]) {
  home.write("products.csv", content);
  return runDaogou(home.path, ["import", "products", join(home.path, "products.csv"), "--json", ...flags]);
}
const exported = async () => (await runDaogou(home.path, ["export", "products"])).stdout;

test("a rejected row means exit 1 and nothing written, unless it may be skipped", async () => {
  const file = "商品编码,商品名称,价格\nA,绿茶,10\nB,红茶,面议";
  const rejected = [{ row: 3, reason: expect.stringContaining("价格") }];
  const refused = await importProducts(file);
  expect([refused.code, JSON.parse(refused.stdout)]).toEqual([1, { created: 0, updated: 0, rejected }]);
  for (const flags of [["--skip-invalid", "--dry-run"], ["--skip-invalid"]]) {
    const { code, stdout } = await importProducts(file, ...flags);
    expect([code, JSON.parse(stdout)]).toEqual([0, { created: 1, updated: 0, rejected }]);
  }
});

test("the command says what becomes public, and what it overwrites", async () => {
  const { stderr } = await importProducts("商品编码,商品名称,价格,产地,创建人\nA,绿茶,10,杭州,甲");
  expect(stderr).toContain("将对所有顾客公开的列：商品编码、商品名称、价格、产地\n");
  home.write("new.csv", "商品编码,价格\nA,12");
  const { stdout } = await runDaogou(home.path, [
    "import",
    "products",
    join(home.path, "new.csv"),
    "--replace-attributes",
  ]);
  expect(stdout).toMatch(/公开的列：商品编码、价格.*A 绿茶：10 → 12.*杭州 → （空）/s);
});

test("killing an import halfway through its writes changes nothing", async () => {
  await importProducts("商品编码,商品名称,价格\nT-1,原来的茶,10");
  const before = await exported();
  const upload = randomUUID();
  home.write(`uploads/${upload}`, manyProducts(20_000));
  const worker = spawn(process.execPath, [join(packageRoot, "dist/import-worker.js")], {
    env: { ...process.env, DAOGOU_HOME: home.path },
  });
  const closed = once(worker, "close");
  worker.stdin.end(
    JSON.stringify({
      upload,
      name: "a.csv",
      kind: "products",
      dryRun: false,
      skipInvalid: false,
      wholeCatalog: false,
    }),
  );
  for await (const line of createInterface({ input: worker.stdout })) {
    const { progress } = JSON.parse(line);
    if (progress?.stage === "writing" && progress.done > 0) worker.kill("SIGKILL");
  }
  expect((await closed)[1]).toBe("SIGKILL");
  expect(await exported()).toBe(before);
});
