import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome } from "../support/home";
import { onPostgres } from "../support/postgres";
import { openShopper } from "../support/shopper";

const [source, target] = [
  makeHome({ shop: { name: "原来的店" } }),
  makeHome({ shop: { name: "被替换的店" } }),
];
const file = join(source.path, "shop backup.tar.gz");
let server: Awaited<ReturnType<typeof startDaogou>>;
let shopper: Awaited<ReturnType<typeof openShopper>>;

beforeAll(async () => {
  source.write(".env", "CLOUD_API_KEY=k");
  source.write("skills/gifts/SKILL.md", "礼物");
  server = await startDaogou(source.path);
  shopper = await openShopper(server.url);
  await shopper.ask("我的A7M4想配个兔笼");
  expect(await runDaogou(source.path, ["backup", file])).toMatchObject({ code: 0 });
});
afterAll(async () => {
  await server.stop();
  source.remove();
  target.remove();
});

test("a home that is being served is not restored over", async () => {
  expect(await runDaogou(source.path, ["restore", file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("请先停止"),
  });
});

test("a damaged backup is refused and nothing changes", async () => {
  const whole = readFileSync(file);
  const flipped = Buffer.from(whole).fill(0x55, whole.length >> 1, (whole.length >> 1) + 8);
  for (const bytes of [whole.subarray(0, whole.length >> 1), flipped, Buffer.from("not a backup")]) {
    writeFileSync(join(source.path, "damaged"), bytes);
    expect(await runDaogou(target.path, ["restore", join(source.path, "damaged")])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("损坏"),
    });
  }
  expect(readdirSync(target.path).filter((name) => name !== ".shared-settings.json")).toEqual([
    "config.yaml",
  ]);
});

test("a backup taken while serving restores to the same data, and what it replaces is kept", async () => {
  target.write("chat.db", "a ruined file");
  expect(await runDaogou(target.path, ["restore", file])).toMatchObject({ code: 0 });
  const exports = [
    ...["products", "orders", "devices", "fit", "policies"].map((kind) => ["export", kind]),
    ["shopper", "export", "--conversation", shopper.conversationId],
  ];
  for (const command of exports) {
    const [before, after] = await Promise.all([source, target].map(({ path }) => runDaogou(path, command)));
    expect(before.stdout.length).toBeGreaterThan(500);
    expect(after.stdout).toBe(before.stdout);
  }
  for (const name of ["config.yaml", ".env", "skills/gifts/SKILL.md"]) {
    expect(readFileSync(join(target.path, name))).toEqual(readFileSync(join(source.path, name)));
  }
  const [kept] = readdirSync(join(target.path, "backups"));
  // What PostgreSQL held is kept as a backup of its own.
  if (onPostgres) await runDaogou(target.path, ["restore", join(target.path, "backups", kept)]);
  const folder = onPostgres ? target.path : join(target.path, "backups", kept);
  expect(readFileSync(join(folder, "config.yaml"), "utf8")).toContain("被替换的店");
});
