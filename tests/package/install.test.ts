// `npm run test:package` installs the tarball; with PACKAGE_FROM=git, this repository's last commit by its git URL.
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import { startModelServer } from "../support/model-server";
import { openShopper } from "../support/shopper";

const folder = mkdtempSync(join(tmpdir(), "daogou-install-"));
const installed = join(folder, "node_modules", "daogou");
const env = { DAOGOU_TEST_BIN: join(installed, "bin", "daogou.mjs") };

async function npm(cwd: string, ...args: string[]) {
  const options = { cwd, maxBuffer: 1 << 26, env: { ...process.env, NODE_ENV: undefined, JOBS: "max" } };
  return (await promisify(execFile)(process.execPath, [process.env.npm_execpath, ...args], options)).stdout;
}

const stateOfFiles = () =>
  readdirSync(installed, { recursive: true, encoding: "utf8" }).map(
    (name) => `${name} ${statSync(join(installed, name)).mtimeMs}`,
  );

beforeAll(async () => {
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ private: true, allowScripts: { "better-sqlite3": true } }),
  );
  const pack = async () =>
    join(folder, (await npm(packageRoot, "pack", "--pack-destination", folder)).trim().split("\n").at(-1));
  await npm(
    folder,
    "install",
    process.env.PACKAGE_FROM === "git" ? `git+${pathToFileURL(packageRoot)}` : await pack(),
  );
}, 1_800_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the installed command serves the whole product and writes only to its home", async () => {
  expect(await npm(folder, "exec", "--no", "--", "daogou", "--help")).toContain("serve");
  const before = stateOfFiles();
  const model = await startModelServer(() => ({ text: "这几款都可以看看。" }));
  const home = makeHome({ models: { main: model.config } });
  const server = await startDaogou(home.path, env);
  try {
    const shopper = await openShopper(server.url);
    const reply = await shopper.ask("我的A7M4想配个兔笼，预算500以内");
    expect(reply.text).toBe("这几款都可以看看。");
    expect((await shopper.ask("查询订单 860241730015，手机尾号 2468")).data("order")).toMatchObject({
      status: "已发货",
    });

    const [{ url, imageUrl }] = reply.data("products").products;
    const setup = /http:\S+\/admin\/\S+/.exec(server.output.stdout)[0];
    for (const path of ["/", url, imageUrl, "/widget.js", "/chat", "/api/openapi.json", setup]) {
      const response = await fetch(new URL(path, server.url));
      expect([path, response.status]).toEqual([path, 200]);
      const asset = /\/_next\/static\/[^"]+/.exec(await response.text())?.[0];
      if (asset) expect((await fetch(server.url + asset)).status).toBe(200);
    }
    expect((await runDaogou(home.path, ["export", "products"], env)).stdout).toContain("兔笼");
    expect((await runDaogou(home.path, ["backup"], env)).code).toBe(0);
  } finally {
    await server.stop();
    await model.close();
    home.remove();
  }
  expect(stateOfFiles()).toEqual(before);
});
