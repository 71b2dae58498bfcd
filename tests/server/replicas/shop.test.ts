import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { listRuns } from "@/db/chat/sources";
import { editHome } from "@/lib/config/edit-home";
import { runDaogou } from "../../support/daogou";
import { makeHome } from "../../support/home";
import { startSite } from "../../support/local-site";
import { createOwner } from "../../support/owner";
import { ON_FILES, onPostgres } from "../../support/postgres";
import { NO_LIMITS } from "../faults/served-shop";
import { type Replicas, startReplicas } from "./two-replicas";

describe.runIf(onPostgres)("one shop on two servers", () => {
  let rig: Replicas;
  beforeAll(async () => {
    rig = await startReplicas({ limits: NO_LIMITS });
  });
  afterAll(() => rig.close());
  const soon = <T>(read: () => T) => expect.poll(read, { timeout: 15_000 });
  const fileOf = ({ home }, name: string) =>
    existsSync(join(home.path, name)) && readFileSync(join(home.path, name), "utf8");
  const search = async ({ url }, query: string) =>
    (await (await fetch(`${url}/api/products?q=${query}`)).json()).products;

  test("a file uploaded to one is imported by the other, and the caches of both follow every change", async () => {
    const cookie = await createOwner(rig.a);
    const post = ({ url }, path: string, body) =>
      fetch(`${url}/admin/import/${path}`, { method: "POST", headers: { cookie }, body });
    const load = async (file: string) => {
      const { upload } = await (await post(rig.a, "upload", file)).json();
      const job = {
        upload,
        name: "a.csv",
        kind: "products",
        dryRun: false,
        skipInvalid: false,
        wholeCatalog: false,
      };
      expect(await (await post(rig.b, "run", JSON.stringify(job))).text()).toContain('"outcome":"accepted"');
    };
    const both = (query: string) => soon(() => Promise.all([rig.a, rig.b].map((one) => search(one, query))));
    await both("紫砂壶").toEqual([[], []]);
    await load("商品编码,商品名称,价格\nZ1,手工紫砂壶,300");
    await both("紫砂壶").toMatchObject(Array(2).fill([{ sku: "Z1", priceCents: 30000 }]));
    await load("商品编码,价格\nZ1,280");
    await both("紫砂壶").toMatchObject(Array(2).fill([{ priceCents: 28000 }]));
    await load("商品编码,商品名称\nZ1,白瓷盖碗");
    await both("紫砂壶").toEqual([[], []]);
    await both("盖碗").toMatchObject(Array(2).fill([{ sku: "Z1" }]));
  });

  test("settings and secrets saved in the console, and skills added or removed by hand, reach every home", async () => {
    await rig.office.shareSettings();
    editHome(rig.office, {
      config: [{ path: ["shop", "name"], value: "青禾茶铺" }],
      env: { CLOUD_KEY: "sk-1" },
    });
    await soon(async () => (await fetch(`${rig.b.url}/api/widget`)).text()).toContain("青禾茶铺");
    await soon(() => fileOf(rig.a, ".env")).toContain("sk-1");
    rig.a.home.write("skills/gifts/SKILL.md", "礼物");
    await soon(() => fileOf(rig.b, "skills/gifts/SKILL.md")).toBe("礼物");
    rmSync(join(rig.b.home.path, "skills/gifts"), { recursive: true });
    await soon(() => fileOf(rig.a, "skills/gifts/SKILL.md")).toBe(false);
  });

  test("a source that both servers know runs once", async () => {
    let fetched = 0;
    const site = await startSite((_request, response) =>
      response.end(`商品编码,商品名称,价格\nB${++fetched},竹制茶盘,88\n`),
    );
    onTestFinished(site.close);
    await rig.office.shareSettings();
    const source = {
      type: "file",
      kind: "products",
      url: `${site.url}/a.csv`,

      everyMinutes: 60,
    };
    expect(editHome(rig.office, { config: [{ path: ["sources", "erp"], value: source }] })).toBeUndefined();
    await soon(() => search(rig.a, "茶盘")).toHaveLength(1);
    await soon(() => [rig.a, rig.b].every((one) => `${fileOf(one, "config.yaml")}`.includes("erp"))).toBe(
      true,
    );
    await sleep(2500);
    expect(await listRuns(rig.office.db, "erp")).toMatchObject([{ outcome: "done" }]);
  });

  test("a faulty file stays where it is, and a home that was changed on both sides keeps its own copy", async () => {
    rig.a.home.write("config.yaml", "shop: [");
    await soon(() => rig.a.output.stdout).toContain("配置有误");
    const backup = join(rig.b.home.path, "from-a.tar.gz");
    for (const faulty of ["", "shop: ["]) {
      rig.a.home.write("config.yaml", faulty);
      await runDaogou(rig.a.home.path, faulty ? ["backup", backup] : ["keys", "list"], rig.env);
    }
    const restored = makeHome();
    onTestFinished(restored.remove);
    await runDaogou(restored.path, ["restore", backup], ON_FILES);
    expect(fileOf({ home: restored }, "config.yaml")).toContain("scripted");
    await rig.office.shareSettings();
    expect(editHome(rig.office, { config: [{ path: ["shop", "name"], value: "新店名" }] })).toBeUndefined();
    await soon(() => fileOf(rig.a, "config.yaml")).toContain("新店名");
    const [kept] = readdirSync(join(rig.a.home.path, "backups"));
    expect(fileOf(rig.a, `backups/${kept}/config.yaml`)).toBe("shop: [");
  });
});
